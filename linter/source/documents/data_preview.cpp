#include "source/documents/data_preview.h"

#include <fmt/format.h>

#include "source/errors.h"
#include "source/text.h"

namespace loadlint {
namespace {

/// Attributes have a prefix here too.
std::string column_name_in(pugi::xml_node column) {
    for (const pugi::xml_attribute attribute : child_named(column, "metadata").attributes()) {
        const std::string_view name = attribute.name();
        if (name == "name" || name.ends_with(":name")) return upper(trim(attribute.value()));
    }
    return {};
}

std::string table_selected_by(std::string_view query) {
    const std::vector<std::string_view> words = words_of(query);
    const auto from = std::ranges::find_if(words, [](auto word) { return equals_ignoring_case(word, "FROM"); });
    return words.end() - from < 2 ? std::string{} : upper(from[1]);
}

std::vector<Cell> cells_of_column(pugi::xml_node column, const XmlDocument& xml) {
    std::vector<Cell> cells;
    for (const pugi::xml_node data : child_named(column, "dataSet")) {
        if (local_name(data) != "data") continue;
        const std::string_view value = data.child_value();
        const Span tag = xml.span_of(data);
        cells.push_back({trim(value), value.empty() ? tag : Span::between(tag.end, tag.end + value.size())});
    }
    return cells;
}

}  // namespace

bool mentions_data_preview(std::string_view text) {
    const std::string_view top = text.substr(0, 1024);
    return contains(top, "tableData") && contains(top, "/adt/dataPreview");
}

std::optional<TableDocument> data_preview_table(const XmlDocument& xml, const TableDocument::HeaderTest& is_wanted) {
    TableHeader header{.span = xml.span_of(xml.root()),
                       .table_name = table_selected_by(child_named(xml.root(), "executedQueryString").child_value())};
    std::vector<pugi::xml_node> elements;
    for (const pugi::xml_node child : xml.root()) {
        if (local_name(child) != "columns") continue;
        elements.push_back(child);
        header.names.push_back(column_name_in(child));
    }
    if (elements.empty() || !is_wanted(header)) return std::nullopt;

    std::vector<std::vector<Cell>> columns;
    for (const pugi::xml_node element : elements) {
        const std::size_t count = columns.emplace_back(cells_of_column(element, xml)).size();
        if (count == columns.front().size()) continue;
        throw ReadError(xml.span_of(element),
                        fmt::format("column {} has {} where {} has {}", header.names[columns.size() - 1],
                                    counted(count, "value"), header.names.front(), columns.front().size()));
    }
    return TableDocument::of_columns(std::move(header), std::move(columns));
}

}  // namespace loadlint
