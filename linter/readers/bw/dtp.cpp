#include <set>

#include "readers/bw/codes.h"
#include "readers/bw/modeling_xml.h"
#include "readers/bw/readers.h"
#include "source/text.h"

namespace loadlint::bw {
namespace {

constexpr RootElement dtp_root{"dtpa:", "dataTransferProcess", "/DataTransferProcess.ecore"};

void find_group_lists(pugi::xml_node parent, std::vector<pugi::xml_node>& lists) {
    for (const pugi::xml_node child : parent) {
        if (local_name(child) == "semanticGroup") lists.push_back(child);
        find_group_lists(child, lists);
    }
}

/// The list names every candidate, and may be repeated: a field is in the group if any copy marks it as a key.
std::optional<SemanticGroup> group_in(const XmlDocument& xml, const FileModel& file) {
    std::vector<pugi::xml_node> lists;
    find_group_lists(xml.root(), lists);
    if (lists.empty()) return std::nullopt;
    SemanticGroup group{file.at(xml.span_of(lists.front()))};
    std::set<std::string> seen;
    for (const pugi::xml_node list : lists) {
        // Content in another form may well be a group.
        if (!list.first_child().empty() && list.child("groupField").empty()) return std::nullopt;
        for (const pugi::xml_node candidate : list.children("groupField")) {
            if (!candidate.attribute("keyField").as_bool()) continue;
            const std::string name = technical_name(candidate.attribute("name").value());
            if (seen.insert(name).second) group.fields.push_back({name, xml.span_of(candidate)});
        }
    }
    return group;
}

Filter filter_in(pugi::xml_node field, const XmlDocument& xml) {
    Filter filter{.field = {technical_name(field.attribute("name").value()), xml.span_of(field)},
                  .is_dynamic = !field.child("routine").child("code").empty()};
    for (const pugi::xml_node selection : field.children("selection")) {
        filter.selections.push_back(
            {selection.attribute("operator").value(), selection.attribute("excluding").as_bool(),
             selection.child("low").attribute("value").value(), selection.child("high").attribute("value").value()});
    }
    // In use, with no values to show: they come from elsewhere, such as a variable.
    if (field.attribute("selected").as_bool() && filter.selections.empty()) filter.is_dynamic = true;
    return filter;
}

/// Every field that could be filtered on is listed.
std::vector<Filter> filters_in(const XmlDocument& xml) {
    std::vector<Filter> filters;
    for (const pugi::xml_node field : xml.root().child("filter").children("fields")) {
        Filter filter = filter_in(field, xml);
        if (filter.is_dynamic || !filter.selections.empty()) filters.push_back(std::move(filter));
    }
    return filters;
}

}  // namespace

bool mentions_dtp(std::string_view text) {
    return dtp_root.is_mentioned_in(text);
}

void read_dtp(const XmlDocument& xml, FileModel& file) {
    const pugi::xml_node root = xml.root();
    if (!dtp_root.matches(root)) return;
    file.kind = "bw-dtp";
    const pugi::xml_node extraction = root.child("extractionSettings");
    DtpDocument dtp{
        .name = name_in(xml),
        .where = file.at(xml.span_of(root.attribute("name"))),
        .version = version_in(root.child("generalInformation").child("tlogoProperties")),
        .source = endpoint_in(root.child("source")),
        .target = endpoint_in(root.child("target")),
        .extraction_span = xml.span_of(extraction),
        .update_mode = update_mode_of(extraction.attribute("extractionMode").value()),
        .extracts_in_parallel = extraction.attribute("parallelExtraction").as_bool(),
        .settings = {group_in(xml, file), filters_in(xml), parse_integer(extraction.attribute("packageSize").value())},
    };
    for (const pugi::xml_node object : root.child("overview").children("object")) {
        if (!equals_ignoring_case(object.attribute("tlogo").value(), "TRFN")) continue;
        dtp.transformations.push_back(object_named(object.attribute("name").value()));
    }
    file.facts.add(dtp);
}

}  // namespace loadlint::bw
