#include <fmt/format.h>

#include "analysis/bw/dtps.h"
#include "checks/rule.h"

namespace loadlint::checks::ineffective_parallel_extraction {
namespace {

void judge(const bw::Dtp& dtp, Report& report) {
    const bool has_group = dtp.group && !dtp.group->empty();
    if (!has_group && !dtp.has_error_stack()) {
        const std::string& gap = dtp.group ? dtp.error_handling.gap : dtp.group.gap;
        if (!gap.empty()) report.not_checked(dtp.where, dtp.name, gap);
        return;
    }
    report.add({
        .where = {dtp.document->where.file, dtp.document->extraction_span},
        .object = dtp.name,
        .message = fmt::format("{} asks for parallel extraction, which has no effect with {}", dtp.name,
                               has_group ? describe(*dtp.group) : "error handling on"),
        .help = "untick Parallel Extraction; or, to get it, use neither a semantic group nor the error stack",
        .construct = "parallel extraction",
        .related = {has_group ? Related{dtp.group->where, "the group"} : Related{dtp.where, "error handling is on"}},
    });
}

void check(const Project& project, Report& report) {
    for (const bw::Dtp& dtp : project.analysis<bw::Dtps>().all) {
        if (dtp.document == nullptr) {
            report.not_checked(dtp.where, dtp.name, "only the DTP's XML shows the flag for parallel extraction");
        } else if (dtp.document->extracts_in_parallel) {
            judge(dtp, report);
        }
    }
}

}  // namespace

extern const Rule rule{.level = Level::note, .is_on_by_default = false, .check_project = check};

}  // namespace loadlint::checks::ineffective_parallel_extraction
