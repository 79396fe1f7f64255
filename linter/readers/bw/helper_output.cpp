#include <map>

#include "readers/bw/codes.h"
#include "readers/bw/readers.h"
#include "source/documents/json.h"
#include "source/text.h"

namespace loadlint::bw {
namespace {

/// The form of the list's rows is not documented, so only plain names are taken as names.
std::optional<SemanticGroup> helper_group(const Json& list, const FileModel& file) {
    if (!list.is_array()) return std::nullopt;
    SemanticGroup group{file.at(list.key_span.to(list.span))};
    for (const Json& row : list) {
        if (row.is_string()) {
            group.fields.push_back({technical_name(row.text), row.span});
        } else {
            group.has_unnamed_fields = true;
        }
    }
    return group;
}

std::vector<Filter> helper_filters(const Json& output) {
    std::vector<Filter> filters;
    std::map<std::string, std::size_t> places;
    const auto filter_for = [&](const Json& field) -> Filter& {
        const auto [place, is_new] = places.try_emplace(technical_name(field.string()), filters.size());
        if (is_new) filters.push_back({{place->first, field.span}});
        return filters[place->second];
    };
    constexpr int routine_selection = 6;
    for (const Json& row : output["selections"]) {
        Filter& filter = filter_for(row["field"]);
        if (row["sel_type"].integer() == routine_selection) {
            filter.is_dynamic = true;
        } else {
            filter.selections.push_back({std::string(row["option"].text), row["sign"].text == "E",
                                         std::string(row["low"].text), std::string(row["high"].text)});
        }
    }
    for (const std::string_view list : {"dynamic", "routines"}) {
        for (const Json& row : output[list]) {
            // A routine without a field holds the declarations of the others.
            if (!row["field"].string().empty()) filter_for(row["field"]).is_dynamic = true;
        }
    }
    return filters;
}

void add_helper_output(const Json& output, FileModel& file) {
    const Json& name = output["dtp"];
    if (name.string().empty() || !(output["objvers"] || output["semantic_groups"])) return;
    file.kind = "bw-dtp-helper";
    // For a DTP that it could not read, the helper prints empty lists all the same.
    if (const Json& found = output["found"]; found && !found.is_true() && found.text != "X") return;
    const std::string version = upper(output["objvers"].string());
    file.facts.add(DtpHelperOutput{
        object_named(name.text),
        file.at(name.span),
        {version, version == "M"},
        {helper_group(output["semantic_groups"], file), helper_filters(output), output["max_size"].integer()},
    });
}

}  // namespace

bool mentions_helper_output(std::string_view text) {
    return contains(text, "\"dtp\"") && (contains(text, "\"objvers\"") || contains(text, "\"semantic_groups\""));
}

void read_helper_output(const JsonDocument& json, FileModel& file) {
    if (!json.root().is_array()) return add_helper_output(json.root(), file);
    for (const Json& output : json.root()) add_helper_output(output, file);
}

}  // namespace loadlint::bw
