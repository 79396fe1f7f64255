#pragma once

#include <string>
#include <string_view>

/// Text is UTF-8 in which a stray byte stands for one character: the Latin-1 one of that number.
namespace loadlint {

inline constexpr std::string_view utf8_byte_order_mark = "\xEF\xBB\xBF";

struct Character {
    char32_t code;
    unsigned bytes;
};

constexpr bool is_ascii(char c) {
    return static_cast<unsigned char>(c) < 0x80;
}

/// The character that `text`, which is not empty, starts with.
Character first_character(std::string_view text);
/// Takes the leading characters off `text` that no report escapes: printable ASCII other than `"`, `#` and `\`.
std::string_view take_plain_run(std::string_view& text);
std::size_t count_characters(std::string_view text);
void append_utf8(std::string& text, char32_t code);
/// `text` with its stray bytes spelt as UTF-8.
std::string valid_utf8(std::string_view text);

}  // namespace loadlint
