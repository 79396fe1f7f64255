#include "source/secrets.h"

#include "source/span.h"
#include "source/text.h"

namespace loadlint {
namespace {

bool is_name_character(char c) {
    return is_letter(c) || is_digit(c) || c == '_';
}

std::size_t skip_blanks(std::string_view text, std::size_t at) {
    while (at < text.size() && is_blank(text[at])) ++at;
    return at;
}

/// The value in `<password>value</password>`, or in `PASSWORD 'value'` and `PASSWORD "value"`.
Span secret_after(std::string_view text, std::size_t word, std::size_t word_end) {
    const auto until = [&](std::size_t begin, std::string_view stops) {
        return Span::between(begin, std::min(text.find_first_of(stops, begin), text.size()));
    };
    std::size_t name = word;
    while (name > 0 && is_name_character(text[name - 1])) --name;
    if (name > 0 && text[name - 1] == '<' && text.substr(word_end).starts_with('>')) return until(word_end + 1, "<");

    const std::size_t value = skip_blanks(text, word_end);
    if (name != word || value == word_end || value == text.size()) return {};
    if (text[value] != '\'' && text[value] != '"') return {};
    const Span quoted = until(value + 1, text[value] == '"' ? "\"\n" : "'\n");
    // In `'... PASSWORD ' || :secret` the quote ends a string, and what follows is code.
    const std::string_view content = trim(quoted.in(text));
    return contains(content, "||") || contains("';),", content.substr(0, 1)) ? Span{} : quoted;
}

}  // namespace

void mask_secrets(std::string& text) {
    constexpr std::string_view word = "PASSWORD";
    for (std::size_t at = 0; (at = find_ignoring_case(text, word, at)) != std::string::npos; at += word.size()) {
        const Span secret = secret_after(text, at, at + word.size());
        for (std::size_t i = secret.begin; i < secret.end; ++i) {
            if (!is_blank(text[i])) text[i] = '*';
        }
    }
}

}  // namespace loadlint
