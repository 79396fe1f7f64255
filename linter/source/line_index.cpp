#include "source/line_index.h"

#include <algorithm>

#include "source/text.h"
#include "source/unicode.h"

namespace loadlint {

LineIndex::LineIndex(std::string_view text) : text_(text), starts_{0} {
    const bool has_returns = contains(text, "\r");
    const auto next_end = [&](std::size_t at) {
        if (!has_returns) return text.find('\n', at);
        while (at < text.size() && text[at] != '\n' && text[at] != '\r') ++at;
        return text.substr(at).starts_with("\r\n") ? at + 1 : at;
    };
    for (std::size_t end = next_end(0); end < text.size(); end = next_end(end + 1)) {
        starts_.push_back(static_cast<std::uint32_t>(end + 1));
    }
    for (std::uint32_t line = 1; line <= line_count(); ++line) add_milestones(span_of_line(line));
}

void LineIndex::add_milestones(Span line) {
    constexpr std::uint32_t stride = 512;
    if (line.size() <= stride) return;
    for (std::uint32_t column = 1; !line.empty(); ++column) {
        if (column % stride == 0) milestones_.push_back({line.begin, column});
        line.begin += first_character(line.in(text_)).bytes;
    }
}

std::uint32_t LineIndex::line_of(std::uint32_t offset) const {
    return static_cast<std::uint32_t>(std::upper_bound(starts_.begin(), starts_.end(), offset) - starts_.begin());
}

Position LineIndex::position_of(std::uint32_t offset) const {
    const std::uint32_t line = line_of(offset);
    Milestone known{starts_[line - 1], 1};
    const auto next = std::ranges::upper_bound(milestones_, offset, {}, &Milestone::offset);
    if (next != milestones_.begin() && std::prev(next)->offset > known.offset) known = *std::prev(next);
    return {line, known.column + static_cast<std::uint32_t>(count_characters(Span{known.offset, offset}.in(text_)))};
}

Span LineIndex::span_of_line(std::uint32_t line) const {
    Span span = Span::between(starts_[line - 1], line < starts_.size() ? starts_[line] : text_.size());
    if (span.in(text_).ends_with('\n')) --span.end;
    if (span.in(text_).ends_with('\r')) --span.end;
    return span;
}

}  // namespace loadlint
