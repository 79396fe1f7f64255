#include "source/glob.h"

#include <algorithm>
#include <span>

#include "source/text.h"

namespace loadlint {
namespace {

/// How many bytes of `pattern` match the one character `c`; 0 if they do not.
std::size_t match_character(std::string_view pattern, char c) {
    if (pattern[0] == '?') return 1;
    if (pattern[0] == '\\' && pattern.size() > 1) return pattern[1] == c ? 2 : 0;
    const std::size_t close = pattern[0] == '[' ? pattern.find(']', 2) : std::string_view::npos;
    if (close == std::string_view::npos) return pattern[0] == c ? 1 : 0;

    const bool negated = pattern[1] == '!' || pattern[1] == '^';
    bool found = false;
    for (std::size_t i = negated ? 2 : 1; i < close; ++i) {
        const char low = pattern[i];
        if (i + 2 < close && pattern[i + 1] == '-') i += 2;
        found = found || (low <= c && c <= pattern[i]);
    }
    return found != negated ? close + 1 : 0;
}

/// Wildcard matching over characters or over segments. Going back to the last star alone keeps it quadratic.
template <class Sequence, class IsStar, class MatchOne>
bool match_with_stars(Sequence pattern, Sequence text, IsStar is_star, MatchOne match_one) {
    constexpr auto none = std::string_view::npos;
    std::size_t at = 0;
    std::size_t after_star = none;
    std::size_t star_end = 0;
    for (std::size_t next = 0; next < text.size();) {
        if (at < pattern.size() && is_star(pattern[at])) {
            after_star = ++at;
            star_end = next;
        } else if (const std::size_t used = at < pattern.size() ? match_one(at, text[next]) : 0) {
            at += used;
            ++next;
        } else if (after_star != none) {
            at = after_star;
            next = ++star_end;
        } else {
            return false;
        }
    }
    return std::all_of(pattern.begin() + at, pattern.end(), is_star);
}

bool segment_matches(std::string_view pattern, std::string_view text) {
    return match_with_stars(
        pattern, text, [](char c) { return c == '*'; },
        [&](std::size_t at, char c) { return match_character(pattern.substr(at), c); });
}

}  // namespace

bool glob_matches(std::string_view pattern, std::string_view text) {
    if (!contains(pattern, "/") && !contains(text, "/")) return segment_matches(pattern, text);

    std::vector<std::string_view> wanted = split(pattern, '/');
    // `folder/**` is what lies in the folder, not the folder itself.
    if (wanted.back() == "**") wanted.emplace_back("*");
    const std::vector<std::string_view> segments = split(text, '/');
    return match_with_stars<std::span<const std::string_view>>(
        wanted, segments, [](std::string_view segment) { return segment == "**"; },
        [&](std::size_t at, std::string_view segment) -> std::size_t { return segment_matches(wanted[at], segment); });
}

bool glob_covers(std::string_view pattern, std::string_view path) {
    if (pattern.starts_with("./")) pattern.remove_prefix(2);
    if (pattern.starts_with('/')) pattern.remove_prefix(1);
    if (pattern.ends_with('/')) pattern.remove_suffix(1);
    for (std::size_t end = path.find('/'); end != std::string_view::npos; end = path.find('/', end + 1)) {
        if (glob_matches(pattern, path.substr(0, end))) return true;
    }
    return glob_matches(pattern, path);
}

}  // namespace loadlint
