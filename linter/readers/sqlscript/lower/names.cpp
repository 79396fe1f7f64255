#include <fmt/format.h>

#include "readers/sqlscript/lower/lowering.h"
#include "readers/sqlscript/parse/scanner.h"
#include "source/errors.h"
#include "source/input_limits.h"
#include "source/text.h"

namespace loadlint::sqlscript {
namespace {

std::string_view fold(std::string_view text, Arena& arena) {
    // The scanner looks a few bytes ahead without asking for the end.
    constexpr std::size_t padding = 4;
    const std::span<char> copy = arena.array<char>(text.size() + padding);
    const auto end = std::transform(text.begin(), text.end(), copy.begin(), [](char c) { return upper(c); });
    std::fill(end, copy.end(), '\0');
    return {copy.data(), text.size()};
}

/// The next part of a path token at or after `at`; empty at its end.
Span next_part(std::string_view text, std::uint32_t at, std::uint32_t end) {
    while (at < end && text[at] != '"' && !is_name_byte(text[at])) ++at;
    Span part{at, at};
    while (part.end < end && text[part.end] == '"')
        part.end = static_cast<std::uint32_t>(text.find('"', part.end + 1)) + 1;
    if (!part.empty()) return part;
    while (part.end < end && is_name_byte(text[part.end])) ++part.end;
    return part;
}

}  // namespace

Lowering::Lowering(FileModel& model, std::string_view text, const HostMap& map)
    : file(model),
      arena(model.arena),
      text_(text),
      folded_(fold(text, model.arena)),
      map_(map),
      is_embedded_(!map.is_identity()) {}

Lowering::Nested::Nested(Lowering& lowering, Syntax node, bool is_in_query)
    : lowering_(lowering), was_in_query_(std::exchange(lowering.is_in_query_, is_in_query)) {
    if (++lowering.depth_ > limits::nesting) throw_too_deep(lowering.host(node.token().span));
}

Lowering::Nested::~Nested() {
    --lowering_.depth_;
    lowering_.is_in_query_ = was_in_query_;
}

void throw_too_deep(Span span) {
    throw ReadError(span, fmt::format("the SQL is nested more than {} levels deep", limits::nesting));
}

std::string_view Lowering::unescaped(std::string_view content, char quote) {
    if (content.find(quote) == std::string_view::npos) return content;
    std::string text;
    for (std::size_t i = 0; i < content.size(); i += content[i] == quote ? 2 : 1) text += content[i];
    return arena.keep(text);
}

std::string_view Lowering::string_value(Span literal) {
    const std::string_view quoted = written(literal).substr(written(literal).find('\''));
    return unescaped(quoted.substr(1, quoted.size() - 2), '\'');
}

Identifier Lowering::part(Span span, std::string_view introduced_as, bool has_colon) {
    if (text_[span.begin] == '"') return {unescaped(written({span.begin + 1, span.end - 1}), '"'), host(span), true};
    const Identifier name{span.in(folded_), host(span)};
    if (const Keyword* keyword = find_keyword(name.text); keyword != nullptr && keyword->reserved != Reserved::never) {
        routine->reserved_names.push_back(
            {name, keyword->reserved == Reserved::cloud, introduced_as, has_colon, object});
    }
    return name;
}

Path Lowering::path(const Token& token, std::string_view introduced_as) {
    if (token.code == Tok::name || token.code > Tok::before_keywords)
        return {{arena.make(part(token.span, introduced_as, false)), 1}};

    constexpr std::size_t most_parts = 6;
    Span spans[most_parts];
    std::size_t count = 0;
    for (Span next{0, token.span.begin}; !(next = next_part(folded_, next.end, token.span.end)).empty();) {
        spans[std::min(count, most_parts - 1)] = next;
        count = std::min(count + 1, most_parts);
    }
    const std::span<Identifier> parts = arena.array<Identifier>(count);
    for (std::size_t i = 0; i < count; ++i) {
        parts[i] = part(spans[i], i + 1 == count ? introduced_as : "", i == 0 && token.code == Tok::variable);
    }
    if (count == 2 && folded_[spans[0].end] == ':') {
        for (const auto& [alias, library] : libraries) {
            if (alias == parts[0].text) parts[0].text = library;
        }
    }
    return {parts};
}

Identifier Lowering::identifier(Syntax name, std::string_view introduced_as) {
    if (!name) return {};
    const Token& token = name.token();
    if (token.code != Tok::path) return part(token.span, introduced_as, false);
    if (name.kind() == Kind::alias) fault(token.span, fmt::format("expected `,` before `{}`", written(token.span)));
    return path(token, introduced_as).parts.back();
}

List<Identifier> Lowering::identifiers(Syntax parent, std::string_view introduced_as) {
    const std::span<Identifier> names = arena.array<Identifier>(parent.count(Kind::name));
    auto next = names.begin();
    for (const Syntax child : parent) {
        if (child.kind() == Kind::name) *next++ = identifier(child, introduced_as);
    }
    return names;
}

void Lowering::note(DialectForm form, Span span) {
    routine->dialect_uses.push_back({form, host(span), object});
}

void Lowering::fault(Span span, std::string message) {
    file.syntax_faults.push_back({host(span), routine->title, std::move(message)});
}

}  // namespace loadlint::sqlscript
