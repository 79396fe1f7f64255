#include "source/secrets_prose.h"

#include <algorithm>
#include <cstddef>
#include <string>

namespace loadlint::secrets {
namespace {

/// Code that stands in a string of JSON or XML has lines of its own.
Text last_line_of(Text text) {
    for (const Text end : {"\n", "\r", "\\n", "&#xA;", "&#10;"}) {
        if (const std::size_t at = text.rfind(end); at != Text::npos) text.remove_prefix(at + end.size());
    }
    return text;
}

/// Whether the sign at `at` may stand in a string that ends within `text`.
bool is_in_ended_string(Text text, std::size_t at, bool is_cut_off) {
    const std::size_t line = text.find_last_of("\r\n", at) + 1;
    const Text lead = text.substr(line, at - line);
    return std::ranges::any_of(Text("'\""), [&](char quote) {
        return ((is_cut_off && line == 0) || std::ranges::count(lead, quote) % 2 == 1) &&
               text.find(quote, at) != Text::npos;
    });
}

bool is_in_comment(const NameInText& place) {
    const Text before = place.before;
    const Text line = last_line_of(before);
    for (const Text sign : {"--", "//", "# "}) {
        const std::size_t at = line.find(sign);
        if (at == Text::npos || (sign != "--" && at > 0 && !is_blank(line[at - 1]))) continue;
        if (!contains(line.substr(at), "-->") &&
            !is_in_ended_string(before, before.size() - line.size() + at, place.is_lead_cut_off))
            return true;
    }
    if (const std::size_t open = before.rfind("/*"); open != Text::npos)
        return !contains(before.substr(open), "*/") && !is_in_ended_string(before, open, place.is_lead_cut_off);
    if (!place.is_lead_cut_off) return false;
    // A long comment shows by its end.
    const std::size_t close = place.after.find("*/");
    return close != Text::npos && ends_code(place.after.substr(close)) &&
           !contains(place.after.substr(0, close + 1), "/*");
}

/// It has small letters and a digit, and is no name of a type, a field or a function.
bool looks_like_password(Text word) {
    constexpr std::size_t shortest = 6;
    const bool is_type = std::ranges::any_of(
        Spellings{"INT", "UINT", "CHAR", "NUMC", "STRING", "FLOAT"},
        [&](Text type) { return starts_ignoring_case(word, type) && word.size() <= Text("Integer64,").size(); });
    return word.size() >= shortest && !is_type &&
           word.substr(0, word.size() - 1).find_first_of("_.([{") == Text::npos &&
           std::ranges::any_of(word, is_digit) && std::ranges::any_of(word, is_lower_case);
}

/// Whether `name=` after this text assigns or compares.
bool leads_to_code(Text before) {
    const Text statement = before.substr(before.find_last_of(";\"") + 1);
    if (std::ranges::count(statement, '(') > std::ranges::count(statement, ')') || statement.ends_with('.'))
        return true;
    const std::string lead = upper(statement);
    return std::ranges::any_of(words_of(lead), [](Text word) {
        return ends_with_any(word, {"SET", "WHERE", "JOIN", "WHEN", "IF", "WHILE", "HAVING"});
    });
}

Text without_spaces(Text text) {
    return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

}  // namespace

Text secret_in_prose(const NameInText& place) {
    const Text next = without_spaces(place.after);
    const Text sign = leading(next, {":=", "=>", "==", "::", ":", "=", "is "});
    if (sign.empty() || sign == "::") return {};
    const Text start = without_spaces(next.substr(sign.size()));
    const Text word = until(start, [](Text rest) {
        return !leading(rest, blanks).empty() || !leading(rest, quotes).empty() || ends_code(rest) ||
               !leading(rest, {"<", "*/", "-->", "]]>"}).empty();
    });
    // A variable or a placeholder is no secret, and what stands before a quote belongs to a literal.
    const Text rest = start.substr(word.size());
    if (word.size() < place.shortest_secret || !leading(word, {":", "${", "[$", "{"}).empty() ||
        (word.ends_with('(') && !leading(rest, quotes).empty()))
        return {};
    if (is_in_comment(place)) return sign != "is " || looks_like_password(word) ? word : Text{};

    const bool goes_on_as_code =
        ends_with_any(word, {";", ")", "}", ":"}) ||
        !leading(without_blanks(rest), {";", "}", ")", "=", "+", "-=", "(", "||", "@", "not null", "default "}).empty();
    if (!looks_like_password(word) || goes_on_as_code) return {};
    const bool is_tight = word.data() == place.after.data() + 1;
    // Without the blank, the colon starts a variable.
    if (sign == ":") return place.after.starts_with(": ") ? word : Text{};
    return sign == "=" && is_tight && !leads_to_code(place.before) ? word : Text{};
}

}  // namespace loadlint::secrets
