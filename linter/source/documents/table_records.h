#pragma once

#include <array>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "source/documents/table.h"

namespace loadlint {

/// Splits text into records of cells. Knows separators and quotes, and nothing of headers.
class RecordReader {
public:
    RecordReader(std::string_view text, std::size_t start, TableLayout layout);

    /// Moves to the next record. False at the end of the text, and at a record with a `fault`.
    bool next();
    /// Splits a framed record again, at the places of the bars in `header`, for a cell may hold a bar itself.
    /// Changes nothing if the record has no bars there.
    void align_with(std::string_view header);

    std::span<const Cell> cells() const { return cells_; }
    /// The record without its line end.
    std::string_view line() const { return line_; }
    /// What follows the record, starting with its line end.
    std::string_view rest() const { return text_.substr(at_); }
    /// Why the record cannot be split. Empty if it can.
    std::string_view fault() const { return fault_; }

private:
    bool ends_cell(std::size_t at) const {
        return at >= text_.size() || is_cell_end_[static_cast<unsigned char>(text_[at])];
    }
    std::size_t cell_end(std::size_t from) const;
    void add(std::string_view raw);
    bool read_cell();
    bool read_quoted_cell();
    std::string_view unescaped(std::string_view quoted);

    std::string_view text_;
    std::size_t at_;
    TableLayout layout_;
    std::array<bool, 256> is_cell_end_{};

    std::string_view line_;
    std::string_view fault_;
    std::vector<Cell> cells_;
    /// The cells of this record that do not stand in the text as they read.
    std::deque<std::string> unescaped_;
};

}  // namespace loadlint
