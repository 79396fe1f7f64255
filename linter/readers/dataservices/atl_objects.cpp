#include "readers/dataservices/atl_objects.h"

#include <fmt/format.h>

#include "source/errors.h"
#include "source/input_limits.h"
#include "source/text.h"

namespace loadlint::dataservices {
namespace {

/// Takes `word`, and the blanks before it, off the start of `rest`.
bool take_word(std::string_view& rest, std::string_view word) {
    const std::string_view start = rest.substr(std::min(rest.find_first_not_of(" \t"), rest.size()));
    if (!equals_ignoring_case(start.substr(0, word.size()), word)) return false;
    rest = start.substr(word.size());
    return true;
}

/// A view is a query inside a data flow.
bool starts_object(std::string_view rest) {
    return take_word(rest, "CREATE") && !rest.empty() && is_blank(rest[0]) && !take_word(rest, "VIEW");
}

/// No script or SQL text has such a line, so a string that is still open here has lost its closing quote.
bool is_surely_outside_strings(std::string_view line) {
    if (take_word(line, "AlGUIComment")) return true;
    return take_word(line, "CREATE") &&
           (contains(line, "::'") || (take_word(line, "FUNCTION") && contains(line, "($")));
}

/// The number of open brackets after `bracket`, which stands in `text`. Throws `ReadError`.
std::size_t depth_after(std::string_view bracket, std::size_t depth, std::string_view text) {
    if (bracket == ")") return depth - std::min<std::size_t>(depth, 1);
    if (depth < limits::nesting) return depth + 1;
    throw ReadError(Span::of(bracket, text),
                    fmt::format("the ATL is nested more than {} levels deep", limits::nesting));
}

}  // namespace

std::vector<Span> cut_into_objects(std::string_view text) {
    std::vector<Span> parts;
    std::size_t start = 0;
    char quote = 0;
    std::size_t opening = 0;
    std::size_t depth = 0;
    for (std::size_t from = 0; from < text.size();) {
        const std::string_view line = text.substr(from, text.find_first_of("\r\n", from) - from);
        from += line.size() + 1;
        if (quote == '"' || (quote != 0 && is_surely_outside_strings(line))) {
            limits::require_short_unclosed(Span::between(opening, Span::of(line, text).begin));
            quote = 0;
        }
        for (std::size_t at = 0; at < line.size() && (quote != 0 || line[at] != '#'); ++at) {
            const char c = line[at];
            if (quote != 0) {
                if (c == '\\' && quote == '\'') ++at;
                if (c == quote) quote = 0;
            } else if (c == '\'' || c == '"') {
                quote = c;
                opening = Span::of(line, text).begin + at;
            } else if (c == '(' || c == ')') {
                depth = depth_after(line.substr(at, 1), depth, text);
            } else if (upper(c) == 'C' &&
                       (at == 0 || is_blank(line[at - 1]) || line[at - 1] == ')' || line[at - 1] == ';') &&
                       starts_object(line.substr(at))) {
                const std::size_t cut = Span::of(line, text).begin + at;
                parts.push_back(Span::between(start, cut));
                start = cut;
                depth = 0;
            }
        }
    }
    if (quote != 0) limits::require_short_unclosed(Span::between(opening, text.size()));
    parts.push_back(Span::between(start, text.size()));
    return parts;
}

}  // namespace loadlint::dataservices
