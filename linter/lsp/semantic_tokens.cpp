#include "lsp/semantic_tokens.h"

#include <algorithm>

#include "ide/colouring.h"

namespace loadlint::lsp {
namespace {

std::string_view token_type_of(ide::NameKind kind) {
    switch (kind) {
        case ide::NameKind::schema:
        case ide::NameKind::library: return "namespace";
        case ide::NameKind::procedure:
        case ide::NameKind::function:
        case ide::NameKind::built_in: return "function";
        case ide::NameKind::column: return "property";
        case ide::NameKind::parameter: return "parameter";
        case ide::NameKind::variable: return "variable";
        case ide::NameKind::keyword: return "keyword";
        default: return "class";
    }
}

std::string_view token_type_of(ide::Lexeme lexeme) {
    constexpr std::string_view types[] = {"comment", "string", "number", "type", "operator"};
    return types[static_cast<std::size_t>(lexeme)];
}

}  // namespace

std::span<const std::string_view> our_token_types() {
    static constexpr std::string_view types[] = {"namespace", "class",    "function", "property",
                                                 "parameter", "variable", "keyword",  "comment",
                                                 "string",    "number",   "type",     "operator"};
    return types;
}

Value semantic_tokens_provider(const Client& client) {
    if (client.token_types.empty()) return {};
    const Value modifiers = client.takes_declaration_modifier ? Value::array({"declaration"}) : Value::array();
    return {{"full", true}, {"legend", {{"tokenTypes", client.token_types}, {"tokenModifiers", modifiers}}}};
}

Value semantic_tokens_of(const ide::NamedFile& file, std::string_view text, const Client& client) {
    const Positions positions(text, client.unit);
    std::vector<std::uint32_t> data;
    LineAndUnit last;
    for (const ide::Coloured& token : ide::colouring_of(file)) {
        const std::string_view name = std::visit([](auto kind) { return token_type_of(kind); }, token.kind);
        const auto type = std::ranges::find(client.token_types, name);
        if (type == client.token_types.end() || token.span.end > text.size()) continue;
        // Not every client takes a token of several lines.
        for (Span rest = token.span; !rest.empty();) {
            const std::size_t size = std::min<std::size_t>(rest.in(text).find_first_of("\r\n"), rest.size());
            const LineAndUnit start = positions.line_and_unit_of(rest.begin);
            const std::uint32_t length = count_units(rest.in(text).substr(0, size), client.unit);
            rest.begin = std::min(rest.end, rest.begin + static_cast<std::uint32_t>(size) + 1);
            if (length == 0) continue;
            data.insert(data.end(), {start.line - last.line, start.unit - (start.line == last.line ? last.unit : 0),
                                     length, static_cast<std::uint32_t>(type - client.token_types.begin()),
                                     token.is_definition && client.takes_declaration_modifier ? 1U : 0U});
            last = start;
        }
    }
    return {{"data", data}};
}

}  // namespace loadlint::lsp
