#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "source/span.h"

namespace loadlint {

struct Cell {
    /// Unquoted and trimmed. Empty for the null spellings `?` and `NULL`. Valid until the next row is read.
    std::string_view text;
    Span span;
};

/// An ABAP flag is `X` or blank. Some tools save it as a boolean.
bool is_flag_set(std::string_view cell);

/// A column's index in a row. Nothing if the download lacks the column.
using ColumnIndex = std::optional<std::size_t>;

struct TableRow {
    std::span<const Cell> cells;
    Span span;

    /// An empty cell, placed at the row, for a column that the download or this row lacks.
    Cell operator[](ColumnIndex column) const {
        return column && *column < cells.size() ? cells[*column] : Cell{{}, span};
    }
};

struct TableHeader {
    /// In upper case.
    std::vector<std::string> names;
    Span span;
    /// In upper case, from SE16's `Table:` line or a data preview's query. Otherwise empty.
    std::string table_name;

    /// `name` is given in upper case. A blank and an underscore count as equal.
    ColumnIndex column(std::string_view name) const;
    /// Throws a `ReadError` if the download of `table` lacks the column.
    ColumnIndex required(std::string_view name, std::string_view table) const;
    bool has(std::initializer_list<std::string_view> wanted) const;
};

/// How the cells of a line are set apart.
struct TableLayout {
    enum class Kind : std::uint8_t {
        /// CSV: a cell may be quoted.
        delimited,
        /// SAP's "text with tabs" and list output: a quote is text.
        tab_list,
        /// SAP's "unconverted": padded cells, with a bar at both ends of the line. A quote is text.
        framed_list,
    };
    Kind kind = Kind::delimited;
    char separator = ',';
};

/// A downloaded table, in whichever layout it was saved. Rows are streamed, since a run history can have millions.
class TableDocument {
public:
    using HeaderTest = std::function<bool(const TableHeader&)>;

    /// How many lines that are not empty are searched for the header.
    static constexpr std::size_t header_search_lines = 40;

    /// Looks in the first lines of `text` after `from` for a header that passes `is_wanted`. `text` must outlive the
    /// document.
    static std::optional<TableDocument> find(std::string_view text, const HeaderTest& is_wanted, std::size_t from = 0);

    /// For a format that is stored by column. There is at least one, and they are equally long.
    static TableDocument of_columns(TableHeader header, std::vector<std::vector<Cell>> columns);

    const TableHeader& header() const { return header_; }
    /// Leaves out empty rows, ruled lines and repeated headers, and stops at another header that is wanted. Throws
    /// `ReadError` at a row that cannot be read.
    void for_each_row(const std::function<void(const TableRow&)>& visit) const;
    /// The table at whose header `for_each_row` has stopped, as it does in downloads that were joined into one file.
    std::optional<TableDocument> next_table() const;

private:
    std::string_view text_;
    TableLayout layout_;
    TableHeader header_;
    HeaderTest is_wanted_;
    mutable std::optional<std::size_t> next_header_;
    /// The cells of a document that `of_columns` made, which has no `text_`.
    std::vector<std::vector<Cell>> columns_;
};

}  // namespace loadlint
