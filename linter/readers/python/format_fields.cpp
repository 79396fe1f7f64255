#include "readers/python/format_fields.h"

#include "source/text.h"

namespace loadlint::python {
namespace {

/// Where the expression that starts at `at` ends, or `npos` if it never does.
std::size_t end_of_field(std::string_view text, std::size_t at) {
    for (int depth = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (depth == 0 && (c == '}' || c == ':' || (c == '!' && !text.substr(at).starts_with("!=")))) return at;
        if (c == '(' || c == '[' || c == '{') ++depth;
        if (c == ')' || c == ']' || c == '}') --depth;
        if (c == '\'' || c == '"') at = text.find(c, at + 1);
        if (at == std::string_view::npos) break;
    }
    return std::string_view::npos;
}

}  // namespace

std::vector<Span> format_fields(std::string_view literal) {
    const std::string prefix = upper(literal.substr(0, literal.find_first_of("\"'")));
    if (!contains(prefix, "F")) return {};
    std::vector<Span> fields;
    for (std::size_t at = prefix.size(); at < literal.size(); ++at) {
        const std::string_view rest = literal.substr(at);
        if (rest.starts_with("{{") || rest.starts_with("\\\\")) {
            ++at;
        } else if (rest.starts_with("\\N{") && !contains(prefix, "R")) {
            at += 2;
        } else if (rest.starts_with('{')) {
            const std::size_t end = end_of_field(literal, at + 1);
            if (end == std::string_view::npos) break;
            fields.push_back(Span::between(at + 1, literal.find_last_not_of("= ", end - 1) + 1));
            at = end;
        }
    }
    return fields;
}

}  // namespace loadlint::python
