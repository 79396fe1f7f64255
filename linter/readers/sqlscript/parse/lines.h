#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "source/span.h"
#include "source/text.h"

/// Where the layout of a script says something about it.
namespace loadlint::sqlscript {

constexpr bool is_line_break(char c) {
    return c == '\n' || c == '\r';
}

inline bool is_first_in_line(std::string_view text, std::size_t at) {
    while (at > 0 && (text[at - 1] == ' ' || text[at - 1] == '\t')) --at;
    return at == 0 || is_line_break(text[at - 1]);
}

inline bool is_alone_in_line(std::string_view text, Span span) {
    const std::size_t next = text.find_first_not_of(" \t", span.end);
    return (next == std::string_view::npos || is_line_break(text[next])) && is_first_in_line(text, span.begin);
}

inline bool has_line_break(std::string_view text) {
    return std::ranges::any_of(text, is_line_break);
}

inline bool has_blank_line(std::string_view text) {
    const std::vector<std::string_view> lines = split(text, contains(text, "\n") ? '\n' : '\r');
    return lines.size() > 2 &&
           std::any_of(lines.begin() + 1, lines.end() - 1, [](std::string_view line) { return trim(line).empty(); });
}

}  // namespace loadlint::sqlscript
