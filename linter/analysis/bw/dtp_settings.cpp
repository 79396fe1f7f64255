#include "analysis/bw/dtp_settings.h"

#include <fmt/format.h>

#include "source/text.h"

namespace loadlint::bw {
namespace {

Known<TargetKind> kind_of_adso(const Adso& adso) {
    switch (adso.type) {
        case AdsoType::standard:
        case AdsoType::direct_update: return {TargetKind::data_store};
        case AdsoType::staging_inbound_only:
        case AdsoType::staging_compressed:
        case AdsoType::staging_reporting: return {TargetKind::staging};
        case AdsoType::data_mart: return {TargetKind::cube};
        case AdsoType::unknown: break;
    }
    return {.gap = fmt::format("the export of {} does not show a known type; export it again", adso.name.name)};
}

}  // namespace

Known<ErrorHandling> error_handling_in(const DtpRow* row, bool has_rival_row) {
    if (row == nullptr) return {.gap = "its error handling is unknown; download its active row of table RSBKDTP"};
    if (has_rival_row) return {.gap = "RSBKDTP has rows for it that differ; download the table once, with OBJVERS"};
    if (row->unknown_version) {
        return {.gap = fmt::format("OBJVERS is `{}`, which is no known version; download RSBKDTP with its codes",
                                   *row->unknown_version)};
    }
    if (!row->error_handling_code) return {.gap = "its error handling is unknown; download RSBKDTP with ERRORHANDLING"};
    if (row->error_handling != ErrorHandling::unknown) return {row->error_handling};
    return {.gap = fmt::format("ERRORHANDLING is `{}`, which is none of the known codes _, 0, 1 and 2",
                               *row->error_handling_code)};
}

Known<SemanticGroup> group_among(const Project& project, const Dtp& dtp, bool has_rival_files) {
    std::vector<const SemanticGroup*> shown;
    bool has_draft = false;
    const auto ask = [&](const auto* file) {
        if (file == nullptr || !file->settings.group) return;
        has_draft = has_draft || file->version.is_draft();
        if (!file->version.is_draft()) shown.push_back(&*file->settings.group);
    };
    ask(dtp.document);
    ask(dtp.helper_output);
    if (dtp.row != nullptr && dtp.row->group) {
        shown.push_back(&*dtp.row->group);
    } else if (has_rival_files) {
        return {.gap = "copies of its export differ and are equally near; keep one, or give each system a folder"};
    }
    if (shown.empty()) {
        return {.gap = has_draft ? "its export is a working copy that is not activated; export the active version"
                                 : "its semantic group is unknown; export the DTP's XML, or give the field names in a "
                                   "column SEMANTIC_GROUP of the RSBKDTP download"};
    }
    const SemanticGroup* fullest = shown.front();
    for (const SemanticGroup* other : shown) {
        if (other->empty() != fullest->empty()) {
            return {.gap = fmt::format("{} and {} disagree on whether it has a semantic group; export both again",
                                       project.file(fullest->where.file).path, project.file(other->where.file).path)};
        }
        if (fullest->has_unnamed_fields) fullest = other;
    }
    return {*fullest};
}

Known<TargetKind> kind_of_target(const Endpoint& target, const Resolved<Adso>& adso) {
    if (adso) return kind_of_adso(*adso);
    if (adso.is_ambiguous) {
        return {.gap = fmt::format("copies of its target {} differ and are equally near; keep one", target.name)};
    }
    if (target.type == "ADSO" || target.type == "ODSO") return {TargetKind::data_store};
    if (target.type == "CUBE") return {TargetKind::cube};
    if (is_one_of(target.type, {"IOBJ", "DEST", "INSP", "TRCS", "DUMMY", "TEST"})) return {TargetKind::other};
    if (target.type.empty()) return {.gap = "the type of its target is unknown; download RSBKDTP with TGT and TGTTP"};
    return {.gap = fmt::format("its target has the type `{}`, which is no known one", target.type)};
}

}  // namespace loadlint::bw
