#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Small operations on text. Letter case is ASCII only, as in SAP's technical names.
namespace loadlint {

constexpr bool is_lower_case(char c) {
    return c >= 'a' && c <= 'z';
}
constexpr bool is_upper_case(char c) {
    return c >= 'A' && c <= 'Z';
}
constexpr char upper(char c) {
    return is_lower_case(c) ? static_cast<char>(c - 'a' + 'A') : c;
}
constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool is_letter(char c) {
    return is_upper_case(upper(c));
}
constexpr bool is_alphanumeric(char c) {
    return is_letter(c) || is_digit(c);
}
constexpr bool is_blank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

std::string upper(std::string_view text);
std::string lower(std::string_view text);
std::string_view trim(std::string_view text);
bool equals_ignoring_case(std::string_view a, std::string_view b);
inline bool starts_ignoring_case(std::string_view text, std::string_view start) {
    return equals_ignoring_case(text.substr(0, start.size()), start);
}
/// Like `find`; `needle` is given in upper case.
std::size_t find_ignoring_case(std::string_view text, std::string_view needle, std::size_t from = 0);

inline bool contains(std::string_view text, std::string_view needle) {
    return text.find(needle) != std::string_view::npos;
}
inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

/// Every piece between separators, empty ones too.
std::vector<std::string_view> split(std::string_view text, char separator);
/// The runs of non-blank characters.
std::vector<std::string_view> words_of(std::string_view text);
/// "a", "a and b", "a, b and c". Past `most` items: "a, b and 7 more".
std::string listed(std::span<const std::string> items, std::size_t most = 6);
/// "1 file", "2 files".
std::string counted(std::size_t count, std::string_view noun);

/// The whole text as a decimal integer, or nothing.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// One letter is added, lost or changed, or two are swapped.
bool is_slip_of(std::string_view written, std::string_view meant);
/// The candidate that `word` most likely misspells, if one is close.
std::optional<std::string_view> nearest_name(std::string_view word, std::span<const std::string_view> candidates);
/// "; did you mean `x`?", or nothing.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace loadlint
