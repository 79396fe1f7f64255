#include <algorithm>
#include <string>
#include <utility>

#include "model/hdi.h"
#include "readers/hdi/artefact_names.h"
#include "readers/hdi/artefacts.h"
#include "readers/read_file.h"
#include "source/text.h"

namespace loadlint::hdi {
namespace {

bool leads_outside(const Json& setting) {
    return setting.key.ends_with(".configure") ||
           (is_one_of(setting.key, {"schema", "database", "remote", "grantor", "logical_schema"}) &&
            !setting.string().empty());
}

ConfiguredTarget target_of(const Json& entry, SymbolKind kind, const FileModel& file) {
    const Json& target = entry["target"];
    const Json& object = target["object"];
    ConfiguredTarget result{.name = {Product::hana, {}, std::string(entry.key)},
                            .where = file.at(inner_span(entry.key_span)),
                            .kind = kind,
                            .is_remote = kind == SymbolKind::table || std::ranges::any_of(target, leads_outside)};
    // HDI does not look for a target that it need not revalidate.
    const bool may_be_absent = !result.is_remote && (target["revalidate"].is_false() || entry["revalidate"].is_false());
    if (object.string().empty() || may_be_absent) return result;
    const bool is_schema_replaced = target["schema.configure"] || target["*.configure"] || target["grantor"];
    result.target = Reference{
        {Product::hana, is_schema_replaced ? "" : std::string(target["schema"].string()), std::string(object.text)},
        file.at(inner_span(object.span))};
    return result;
}

}  // namespace

void read_synonyms(FileModel& file) {
    file.kind = "hdi-synonyms";
    const JsonDocument json(file.text, JsonDocument::Comments::allowed);
    const bool is_public = suffix_of(file.path) == "hdbpublicsynonym";
    for (const Json& entry : root_object(json)) {
        Symbol synonym = symbol_named(entry.key, inner_span(entry.key_span), SymbolKind::synonym, file);
        ConfiguredTarget declared = target_of(entry, SymbolKind::synonym, file);
        synonym.target = std::move(declared.target);
        synonym.is_remote = declared.is_remote;
        synonym.traits.is_public = is_public;
        file.definitions.add(synonym);
    }
}

void read_target_configuration(FileModel& file) {
    file.kind = "hdi-targets";
    const JsonDocument json(file.text, JsonDocument::Comments::allowed);
    const std::string suffix = suffix_of(file.path);
    const SymbolKind kind = suffix == "hdbvirtualtableconfig"     ? SymbolKind::table
                            : suffix == "hdbprojectionviewconfig" ? SymbolKind::view
                                                                  : SymbolKind::synonym;
    for (const Json& entry : root_object(json)) {
        if (entry["target"]) file.definitions.add(target_of(entry, kind, file));
    }
}

}  // namespace loadlint::hdi
