#include "source/documents/table.h"

#include <fmt/core.h>

#include <algorithm>

#include "source/errors.h"
#include "source/text.h"

namespace loadlint {

ColumnIndex TableHeader::column(std::string_view name) const {
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? ColumnIndex{} : ColumnIndex{found - names.begin()};
}

bool TableHeader::has(std::initializer_list<std::string_view> wanted) const {
    return std::ranges::all_of(wanted, [&](std::string_view name) { return column(name).has_value(); });
}

std::optional<TableDocument> TableDocument::find(std::string_view text, const HeaderTest& is_wanted) {
    TableDocument document;
    const std::string_view line = text.substr(0, text.find('\n'));
    for (const std::string_view name : split(line, ',')) document.header_.names.push_back(upper(trim(name)));
    document.header_.span = Span::of(trim(line), text);
    document.text_ = text;
    return is_wanted(document.header_) ? std::optional(document) : std::nullopt;
}

void TableDocument::for_each_row(const std::function<void(const TableRow&)>& visit) const {
    std::vector<Cell> cells;
    for (const std::string_view line : split(text_.substr(header_.span.end), '\n')) {
        if (trim(line).empty()) continue;
        cells.clear();
        for (const std::string_view cell : split(line, ',')) cells.push_back({trim(cell), Span::of(trim(cell), text_)});
        visit({cells, Span::of(trim(line), text_)});
    }
}

}  // namespace loadlint
