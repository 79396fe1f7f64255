#include "source/documents/table_records.h"

#include <algorithm>

#include "source/text.h"
#include "source/unicode.h"

namespace loadlint {
namespace {

/// Fixed-width exports pad with NUL as well as with blanks.
inline std::string_view without_padding(std::string_view raw) {
    const auto is_padding = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
    while (!raw.empty() && is_padding(raw.back())) raw.remove_suffix(1);
    while (!raw.empty() && is_padding(raw.front())) raw.remove_prefix(1);
    return raw;
}

inline std::string_view unless_null(std::string_view text) {
    return text == "?" || text == "NULL" || text == "null" ? std::string_view{} : text;
}

}  // namespace

RecordReader::RecordReader(std::string_view text, std::size_t start, TableLayout layout)
    : text_(text), at_(start), layout_(layout) {
    for (const char c : {layout.separator, '\r', '\n'}) is_cell_end_[static_cast<unsigned char>(c)] = true;
}

bool RecordReader::next() {
    while (at_ < text_.size() && (text_[at_] == '\n' || text_[at_] == '\r')) ++at_;
    // Downloads that were joined into one file each bring their byte-order mark.
    if (rest().starts_with(utf8_byte_order_mark)) at_ += utf8_byte_order_mark.size();
    if (at_ == text_.size()) return false;

    cells_.clear();
    if (!unescaped_.empty()) unescaped_.clear();
    const std::size_t start = at_;
    while (read_cell() && at_ < text_.size() && text_[at_] == layout_.separator) ++at_;
    if (!fault_.empty()) at_ = std::min(text_.find_first_of("\r\n", start), text_.size());
    line_ = text_.substr(start, at_ - start);
    return fault_.empty();
}

inline std::size_t RecordReader::cell_end(std::size_t from) const {
    const auto is_end = [&](char c) { return is_cell_end_[static_cast<unsigned char>(c)]; };
    return std::find_if(text_.begin() + from, text_.end(), is_end) - text_.begin();
}

inline void RecordReader::add(std::string_view raw) {
    const std::string_view text = without_padding(raw);
    Cell& cell = cells_.emplace_back();
    cell.text = unless_null(text);
    cell.span = Span::of(text, text_);
}

inline bool RecordReader::read_cell() {
    while (!ends_cell(at_) && text_[at_] == ' ') ++at_;
    if (at_ < text_.size() && text_[at_] == '"' && layout_.kind == TableLayout::Kind::delimited) {
        return read_quoted_cell();
    }
    const std::size_t end = cell_end(at_);
    add({text_.data() + at_, end - at_});
    at_ = end;
    return true;
}

bool RecordReader::read_quoted_cell() {
    std::size_t quote = text_.find('"', at_ + 1);
    bool has_doubled_quotes = false;
    while (quote < text_.size() - 1 && text_[quote + 1] == '"') {
        has_doubled_quotes = true;
        quote = text_.find('"', quote + 2);
    }
    if (quote == std::string_view::npos) {
        fault_ = "a quote in this row is never closed";
        return false;
    }
    add(text_.substr(at_ + 1, quote - at_ - 1));
    if (has_doubled_quotes) cells_.back().text = unescaped(cells_.back().text);
    for (at_ = quote + 1; !ends_cell(at_) && is_blank(text_[at_]);) ++at_;
    if (!ends_cell(at_)) fault_ = "a quote in this row is not closed, or one inside a cell is not doubled";
    return fault_.empty();
}

std::string_view RecordReader::unescaped(std::string_view quoted) {
    std::string& text = unescaped_.emplace_back();
    for (std::size_t at = 0; at < quoted.size(); at += quoted[at] == '"' ? 2 : 1) text += quoted[at];
    return text;
}

void RecordReader::align_with(std::string_view header) {
    std::vector<std::string_view> pieces;
    std::size_t start = 0;
    std::size_t at = 0;
    for (; !header.empty(); header.remove_prefix(first_character(header).bytes)) {
        if (at >= line_.size() || (header.front() == '|' && line_[at] != '|')) return;
        if (header.front() == '|') {
            pieces.push_back(line_.substr(start, at - start));
            start = at + 1;
        }
        at += first_character(line_.substr(at)).bytes;
    }
    pieces.push_back(line_.substr(start));
    cells_.clear();
    for (const std::string_view piece : pieces) add(piece);
}

}  // namespace loadlint
