#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "model/hdi_imports.h"
#include "readers/hdi/artefact_names.h"
#include "readers/hdi/artefacts.h"
#include "source/errors.h"
#include "source/paths.h"
#include "source/text.h"

namespace loadlint::hdi {
namespace {

std::string delimiter_of(const Json& source) {
    const Json& layout = source["type_config"];
    const auto is_usual = [](const Json& setting, std::string_view usual) {
        return !setting || equals_ignoring_case(setting.text, usual);
    };
    const std::string_view delimiter = layout["delimiter"] ? layout["delimiter"].string() : ",";
    const bool is_plain = is_usual(source["dialect"], "HANA") && is_usual(layout["do_quote"], "true") &&
                          is_usual(layout["quote_character"], "\"") && is_usual(layout["escape_character"], "\\") &&
                          layout["line_terminator"].string().find_first_not_of("\r\n") == std::string_view::npos;
    return is_plain && delimiter.size() == 1 ? std::string(delimiter) : std::string{};
}

ImportedColumn imported_column(const Json& name, const Json* mapping) {
    using Source = ImportedColumn::Source;
    ImportedColumn column{std::string(name.text), inner_span(name.span), Source::header, std::string(name.text)};
    if (mapping == nullptr) return column;
    column.span = mapping->is_string() ? inner_span(mapping->span) : mapping->span;
    if (mapping->is_string()) {
        column.header = mapping->text;
    } else if (const auto number = mapping->integer()) {
        column.source = Source::number;
        column.number = *number;
    } else {
        column.source = (*mapping)["type"].string() == "constant" ? Source::constant : Source::computed;
    }
    return column;
}

RowFilter filter_of(const Json& alternative) {
    RowFilter filter;
    filter.values.reserve(alternative.items.size());
    for (const Json& value : alternative) filter.values.push_back({std::string(value.key), std::string(value.text)});
    std::ranges::sort(filter.values, {}, &FilterValue::column);
    return filter;
}

Requirement read_import(const Json& entry, FileModel& file) {
    const Json& target = entry["target_table"];
    if (target.string().empty()) throw ReadError(entry.span, "expected a `target_table` in this import");
    const Json& source = entry["source_data"];
    const Json& settings = entry["import_settings"];
    TableImport result{.name = {Product::hana, {}, std::string(target.text)},
                       .where = file.at(inner_span(target.span)),
                       .source_span = inner_span(source["file_name"].span),
                       .has_header = source["has_header"].is_true(),
                       .delimiter = delimiter_of(source),
                       .excludes_rows = !settings["exclude_filter"].items.empty()};
    if (!source["no_data_import"].is_true()) result.source = source["file_name"].string();
    result.included.reserve(settings["include_filter"].items.size());
    for (const Json& alternative : settings["include_filter"]) result.included.push_back(filter_of(alternative));

    absl::flat_hash_map<std::string_view, const Json*> mappings;
    for (const Json& mapping : entry["column_mappings"]) mappings[mapping.key] = &mapping;
    std::vector<Identifier> columns;
    for (const Json& name : settings["import_columns"]) {
        if (name.string().empty()) continue;
        result.columns.push_back(imported_column(name, mappings[name.text]));
        columns.push_back(identifier_of(name, file));
    }
    file.definitions.add(result);
    Requirement table = requirement_of(identifier_of(target, file), kinds::relation, file);
    table.columns = file.arena.copy(columns);
    return table;
}

}  // namespace

void read_table_data(FileModel& file) {
    file.kind = "hdi-import";
    const JsonDocument json(file.text, JsonDocument::Comments::allowed);
    const Json& imports = root_object(json)["imports"];
    if (!imports.is_array()) throw ReadError(imports.span, "expected a list called `imports`");
    std::vector<Requirement> tables;
    tables.reserve(imports.items.size());
    for (const Json& entry : imports) tables.push_back(read_import(entry, file));
    add_requirements(std::move(tables), base_name(file.path), file);
}

}  // namespace loadlint::hdi
