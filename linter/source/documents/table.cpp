#include "source/documents/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "source/documents/table_records.h"
#include "source/errors.h"
#include "source/text.h"

namespace loadlint {
namespace {

/// The header is looked for only this far down, so an unrelated file costs the same whatever its size.
constexpr std::size_t header_search_bytes = std::size_t{32} << 10;

constexpr std::string_view table_label = "Table:";

/// A line that SAP puts at the top of a list, and of each of its pages.
bool is_list_title(std::string_view line) {
    line = trim(line);
    return line.starts_with(table_label) || line.starts_with("Displayed Fields") ||
           contains(line, "Dynamic List Display");
}

/// `line` after the characters of `set`. Every row comes here, and `find_first_not_of` would make a call for each.
template <std::size_t Size>
std::string_view past_any_of(const char (&set)[Size], std::string_view line) {
    while (!line.empty() && std::find(set, set + Size - 1, line.front()) != set + Size - 1) line.remove_prefix(1);
    return line;
}

/// What a SQL client writes under a result: "3 rows selected (overall time 2 ms)", "(1 row affected)".
bool is_row_count(std::string_view line) {
    const std::string_view number = past_any_of(" \t\"(", line);
    const std::string_view rest(std::ranges::find_if_not(number, is_digit), number.end());
    return rest.size() < number.size() && rest.starts_with(' ') && equals_ignoring_case(rest.substr(1, 3), "row");
}

/// Nothing but separators and the characters of a ruled line.
bool is_ruling(std::string_view line) {
    return past_any_of("-=+:|,;\t `", line).empty();
}

constexpr char title_padding[] = " \t,;|\"";

std::string table_name_in(std::string_view line) {
    line = past_any_of(title_padding, line);
    if (!line.starts_with(table_label)) return {};
    line = past_any_of(title_padding, line.substr(table_label.size()));
    return upper(line.substr(0, line.find_first_of(title_padding)));
}

TableLayout layout_of(std::string_view header, char separator, bool is_under_list_title) {
    using enum TableLayout::Kind;
    if (separator == '|' && trim(header).starts_with('|') && trim(header).ends_with('|')) return {framed_list, '|'};
    const bool is_tab_list = separator == '\t' && is_under_list_title && !contains(header, "\"");
    return {is_tab_list ? tab_list : delimited, separator};
}

/// Tells the rows of a table from what else stands under its header, and from damage.
class RowFilter {
public:
    RowFilter(std::string_view text, const TableHeader& header, TableLayout layout)
        : text_(text), header_(header), layout_(layout), width_(header.names.size()) {
        // The nameless last cell of a framed header stands for its closing bar, which every row needs as well.
        while (!is_framed() && width_ > 0 && header.names[width_ - 1].empty()) --width_;
    }

    bool passes_over(const RecordReader& record) const {
        return is_decoration(record) || repeats_header(record.cells());
    }

    /// Throws `ReadError` unless the record has the header's cells.
    void fit(RecordReader& record) {
        if (is_framed() && record.cells().size() > width_) record.align_with(header_.span.in(text_));
        const std::size_t count = record.cells().size();
        if (first_count_ == 0) first_count_ = count;
        if (is_cut_short(record)) reject(record, "is cut short");
        if (is_too_long(record.cells())) reject(record, "has too many cells");
        least_count_ = std::min(least_count_, count);
    }

private:
    bool is_framed() const { return layout_.kind == TableLayout::Kind::framed_list; }

    bool is_decoration(const RecordReader& record) const {
        const std::span<const Cell> cells = record.cells();
        const std::string_view line = record.line();
        if (std::ranges::all_of(cells, &std::string_view::empty, &Cell::text) || is_ruling(line)) return true;
        if (is_row_count(line) || (cells[0].text == "Total" && trim(record.rest()).empty())) return true;
        // The last row of SM37.
        if (past_any_of(title_padding, line).starts_with("*Summary")) return true;
        // In a frame, a note such as "List contains no data" is one cell as wide as the table.
        if (is_framed()) return cells.size() == 1 || (cells.size() == 3 && line.size() >= header_.span.size());
        const bool may_be_title = layout_.kind == TableLayout::Kind::tab_list || cells.size() < width_;
        return may_be_title && (is_list_title(line) || line.starts_with("sep="));
    }

    bool repeats_header(std::span<const Cell> cells) const {
        if (cells.size() < width_) return false;
        return std::ranges::equal(cells.first(width_), std::span(header_.names).first(width_), equals_ignoring_case,
                                  &Cell::text);
    }

    /// SAP and editors drop the tabs of empty cells at the end of a line. There, the only sign of a cut is a file that
    /// stops in the middle of its shortest row.
    bool is_cut_short(const RecordReader& record) const {
        const std::size_t count = record.cells().size();
        return count < width_ && (layout_.separator != '\t' || (record.rest().empty() && count < least_count_));
    }

    /// A separator may close every row. In one row alone it shows that the cells have slipped.
    bool is_too_long(std::span<const Cell> cells) const {
        if (cells.size() <= header_.names.size()) return false;
        return is_framed() || (cells.size() != first_count_ && layout_.separator != '\t') ||
               !std::ranges::all_of(cells.subspan(header_.names.size()), &std::string_view::empty, &Cell::text);
    }

    [[noreturn]] void reject(const RecordReader& record, std::string_view fault) const {
        const std::size_t frame = is_framed() ? 2 : 0;
        throw ReadError(Span::of(record.line(), text_),
                        fmt::format("this row {}: {} where the header has {}", fault,
                                    counted(record.cells().size() - frame, "cell"), width_ - frame));
    }

    std::string_view text_;
    const TableHeader& header_;
    TableLayout layout_;
    /// The cells that a row must have.
    std::size_t width_;
    std::size_t first_count_ = 0;
    std::size_t least_count_ = std::numeric_limits<std::size_t>::max();
};

void take_header(const RecordReader& record, std::string_view text, TableHeader& header) {
    header.names.clear();
    for (const Cell& cell : record.cells()) header.names.push_back(upper(cell.text));
    header.span = Span::of(record.line(), text);
}

/// Nearly every row has a number or a date, which spares it the readers' header tests.
bool may_be_header(std::span<const Cell> cells) {
    return std::ranges::none_of(cells, [](const Cell& cell) { return !cell.text.empty() && is_digit(cell.text[0]); });
}

/// False if the record at `start` cannot be split in this layout.
bool read_header(std::string_view text, std::size_t start, TableLayout layout, TableHeader& header) {
    RecordReader record(text, start, layout);
    if (!record.next()) return false;
    take_header(record, text, header);
    return true;
}

void for_each_row_across(const std::vector<std::vector<Cell>>& columns,
                         const std::function<void(const TableRow&)>& visit) {
    std::vector<Cell> cells(columns.size());
    for (std::size_t row = 0; row < columns.front().size(); ++row) {
        std::ranges::transform(columns, cells.begin(), [&](const std::vector<Cell>& column) { return column[row]; });
        visit({cells, cells.front().span});
    }
}

}  // namespace

bool is_flag_set(std::string_view cell) {
    return equals_ignoring_case(cell, "X") || equals_ignoring_case(cell, "true");
}

ColumnIndex TableHeader::column(std::string_view name) const {
    const auto folded = [](char c) { return c == ' ' ? '_' : c; };
    const auto found = std::ranges::find_if(
        names, [&](const std::string& other) { return std::ranges::equal(name, other, {}, folded, folded); });
    return found == names.end() ? ColumnIndex{} : ColumnIndex{found - names.begin()};
}

ColumnIndex TableHeader::required(std::string_view name, std::string_view table) const {
    if (const ColumnIndex found = column(name)) return found;
    throw ReadError(span, fmt::format("this download of {} lacks the column {}", table, name));
}

bool TableHeader::has(std::initializer_list<std::string_view> wanted) const {
    return std::ranges::all_of(wanted, [&](std::string_view name) { return column(name).has_value(); });
}

std::optional<TableDocument> TableDocument::find(std::string_view text, const HeaderTest& is_wanted, std::size_t from) {
    const std::string_view top = text.substr(0, from + header_search_bytes);
    TableDocument document;
    document.text_ = text;
    std::string separators = ",;\t|";
    bool is_under_list_title = false;
    std::size_t start = top.find_first_not_of("\r\n", from);
    for (std::size_t count = 0; count < header_search_lines && start != std::string_view::npos; ++count) {
        const auto end = std::find_if(top.begin() + start, top.end(), [](char c) { return c == '\n' || c == '\r'; });
        const std::string_view line(top.begin() + start, end);
        for (const char separator : separators) {
            if (line.find(separator) == std::string_view::npos) continue;
            document.layout_ = layout_of(line, separator, is_under_list_title);
            if (read_header(top, start, document.layout_, document.header_) && is_wanted(document.header_)) {
                document.is_wanted_ = is_wanted;
                return document;
            }
        }
        if (line.starts_with("sep=") && line.size() > 4 && line[4] != '"') separators.insert(0, 1, line[4]);
        if (document.header_.table_name.empty()) document.header_.table_name = table_name_in(line);
        is_under_list_title = is_under_list_title || is_list_title(line);
        start = top.find_first_not_of("\r\n", start + line.size());
    }
    return std::nullopt;
}

TableDocument TableDocument::of_columns(TableHeader header, std::vector<std::vector<Cell>> columns) {
    TableDocument document;
    document.header_ = std::move(header);
    document.columns_ = std::move(columns);
    return document;
}

void TableDocument::for_each_row(const std::function<void(const TableRow&)>& visit) const {
    if (!columns_.empty()) return for_each_row_across(columns_, visit);
    RecordReader record(text_, header_.span.end, layout_);
    RowFilter filter(text_, header_, layout_);
    TableHeader other;
    while (record.next()) {
        if (filter.passes_over(record)) continue;
        if (may_be_header(record.cells())) {
            take_header(record, text_, other);
            if (is_wanted_(other)) {
                next_header_ = other.span.begin;
                return;
            }
        }
        filter.fit(record);
        visit({record.cells(), Span::of(trim(record.line()), text_)});
    }
    if (!record.fault().empty()) throw ReadError(Span::of(record.line(), text_), std::string(record.fault()));
}

std::optional<TableDocument> TableDocument::next_table() const {
    return next_header_ ? find(text_, is_wanted_, *next_header_) : std::nullopt;
}

}  // namespace loadlint
