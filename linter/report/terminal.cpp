#include "report/terminal.h"

#include <fmt/format.h>

#include "source/text.h"
#include "source/unicode.h"

namespace loadlint {
namespace {

char32_t inert(char32_t code) {
    constexpr char32_t control_pictures = 0x2400;
    constexpr char32_t replacement = 0xFFFD;
    if (code == '\t') return ' ';
    if (code < ' ') return control_pictures + code;
    const bool is_forbidden_in_xml = code == 0xFFFE || code == 0xFFFF;
    return is_control(code) || is_forbidden_in_xml ? replacement : code;
}

}  // namespace

bool is_control(char32_t code) {
    const bool reorders_or_breaks = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return code < ' ' || (code >= 0x7F && code < 0xA0) || reorders_or_breaks;
}

bool starts_log_command(std::string_view text) {
    return text.starts_with("##[") || (text.starts_with("##") && equals_ignoring_case(text.substr(2, 4), "vso["));
}

std::string without_log_commands(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    for (std::size_t at = 0; (at = text.find("##")) != std::string_view::npos; text.remove_prefix(at + 1)) {
        result += text.substr(0, at);
        result += starts_log_command(text.substr(at)) ? "♯" : "#";
    }
    result += text;
    return result;
}

std::string printable(std::string_view text) {
    std::string result;
    result.reserve(text.size());
    while (result += take_plain_run(text), !text.empty()) {
        const Character character = first_character(text);
        append_utf8(result, inert(character.code));
        text.remove_prefix(character.bytes);
    }
    return contains(result, "##") ? without_log_commands(result) : result;
}

std::string Painter::operator()(Ink ink, std::string_view text) const {
    constexpr std::string_view codes[] = {"1;36", "1;33", "1;31", "1;34", "1"};
    return use_colour ? fmt::format("\x1B[{}m{}\x1B[0m", codes[static_cast<std::size_t>(ink)], text)
                      : std::string(text);
}

}  // namespace loadlint
