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

Span span_until(std::string_view text, std::size_t begin, std::string_view stops) {
    return Span::between(begin, std::min(text.find_first_of(stops, begin), text.size()));
}

/// The value of a literal that opens at `at`: plain, doubled as in dynamic SQL, or escaped as in a JSON string.
Span quoted_secret(std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    const bool is_nested = rest.starts_with("''") || rest.starts_with("\\\"");
    if (!is_nested && !rest.starts_with('\'') && !rest.starts_with('"')) return {};
    const std::string_view stops = rest.starts_with('\'') ? "'\"\r\n" : "\"\r\n";
    Span value = span_until(text, at + (is_nested ? 2 : 1), stops);
    // In `'... PASSWORD ' || :secret` and `"label": "New password "}` the quote ends a string, and code follows.
    const std::string_view content = value.in(text);
    if (content.empty() || is_blank(content[0]) || contains(";),:|]}>/", content.substr(0, 1))) return {};
    while (!is_nested && text.substr(value.end).starts_with("''"))
        value.end = span_until(text, value.end + 2, stops).end;
    if (value.in(text).ends_with('\\')) --value.end;
    return value;
}

/// The value in `'user=loader;password=value'`, a remote source's credential.
Span credential_secret(std::string_view text, std::size_t begin) {
    const Span value = span_until(text, begin, ";'\"\r\n");
    const Span rest_of_string = span_until(text, value.end, "'\"\r\n");
    return text.substr(rest_of_string.end).starts_with('\'') ? value : Span{};
}

Span secret_after(std::string_view text, std::size_t word, std::size_t word_end) {
    std::size_t name = word;
    while (name > 0 && is_name_character(text[name - 1])) --name;
    const char before = name > 0 ? text[name - 1] : ' ';
    const std::string_view after = text.substr(word_end);
    if (before == '<' && after.starts_with('>')) return span_until(text, word_end + 1, "<");
    if (name != word) return {};
    if ((before == ';' || before == '\'') && after.starts_with('=')) return credential_secret(text, word_end + 1);
    const std::size_t value = skip_blanks(text, word_end);
    return value == word_end ? Span{} : quoted_secret(text, value);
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
