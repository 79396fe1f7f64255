#include <fmt/format.h>

#include <algorithm>

#include "readers/sqlscript/lower/lowering.h"
#include "readers/sqlscript/parse/folded_text.h"
#include "source/errors.h"
#include "source/input_limits.h"
#include "source/text.h"

namespace loadlint::sqlscript {
namespace {

/// The next part of a path token at or after `at`; empty at its end.
inline Span next_part(std::string_view text, std::uint32_t at, std::uint32_t end) {
    while (at < end && text[at] != '"' && !is_name_byte(text[at])) ++at;
    Span part{at, at};
    while (part.end < end && text[part.end] == '"')
        part.end = static_cast<std::uint32_t>(text.find('"', part.end + 1)) + 1;
    if (!part.empty()) return part;
    part.end = std::min(end, at + static_cast<std::uint32_t>(plain_word_length(text.data() + at)));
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

void Lowering::require_shallow_brackets(List<Token> tokens) const {
    if (tokens.size() <= limits::nesting) return;
    std::size_t depth = 0;
    for (const Token& token : tokens) {
        if (is_among<Tok::close, Tok::close_square>(token.code) && depth > 0) --depth;
        if (is_among<Tok::open, Tok::open_square>(token.code) && ++depth > limits::nesting)
            throw_too_deep(host(token.span));
    }
}

std::string_view Lowering::unescaped(std::string_view content, char quote) {
    if (content.find(quote) == std::string_view::npos) return content;
    std::string text;
    for (std::size_t i = 0; i < content.size(); ++i) {
        const bool is_quote = content[i] == quote;
        if (!is_quote || content.substr(i + 1).starts_with(quote)) text += content[i];
        // To its double, or to the start of a string that is joined to this one.
        if (is_quote) i = std::min(content.find(quote, i + 1), content.size());
    }
    return arena.keep(text);
}

std::string_view Lowering::string_value(Span literal) {
    const std::string_view quoted = written(literal).substr(written(literal).find('\''));
    return unescaped(quoted.substr(1, quoted.size() - 2), '\'');
}

std::span<Identifier> Lowering::parts_of(const Token& token) {
    if (token.code == Tok::name || token.code >= Tok::before_keywords) {
        const std::span<Identifier> only = arena.array<Identifier>(1);
        read_name(token.span, only[0]);
        return only;
    }
    // Most are `alias.column`.
    const char* const start = folded_.data() + token.span.begin;
    const auto dot = static_cast<std::uint32_t>(plain_word_length(start));
    if (dot > 0 && start[dot] == '.' && dot + 1 < token.span.size() &&
        dot + 1 + plain_word_length(start + dot + 1) == token.span.size()) {
        const std::span<Identifier> both = arena.array<Identifier>(2);
        read_name({token.span.begin, token.span.begin + dot}, both[0]);
        read_name({token.span.begin + dot + 1, token.span.end}, both[1]);
        return both;
    }
    constexpr std::size_t most_parts = 6;
    Span spans[most_parts];
    std::size_t count = 0;
    for (std::uint32_t at = token.span.begin; at < token.span.end;) {
        const Span next = next_part(folded_, at, token.span.end);
        if (next.empty()) break;
        count = std::min(count + 1, most_parts);
        spans[count - 1] = next;
        at = next.end;
    }
    const std::span<Identifier> parts = arena.array<Identifier>(count);
    for (std::size_t i = 0; i < count; ++i) read_name(spans[i], parts[i]);
    return parts;
}

void Lowering::read_name(Span span, Identifier& name) {
    name.is_quoted = folded_[span.begin] == '"';
    name.span = host(span);
    name.text = {folded_.data() + span.begin, span.size()};
    if (name.is_quoted) name.text = unescaped(written({span.begin + 1, span.end - 1}), '"');
}

void Lowering::note_if_reserved(const Identifier& name, std::string_view introduced_as, bool has_colon) {
    const Keyword* keyword = name.is_quoted ? nullptr : find_keyword(name.text);
    if (keyword == nullptr || keyword->reserved == Reserved::never) return;
    routine->reserved_names.push_back({name, keyword->reserved == Reserved::cloud, introduced_as, has_colon, object});
}

Path Lowering::path(const Token& token, std::string_view introduced_as) {
    const std::span<Identifier> parts = parts_of(token);
    for (std::size_t i = 0; i < parts.size(); ++i)
        note_if_reserved(parts[i], i + 1 == parts.size() ? introduced_as : "", i == 0 && token.code == Tok::variable);
    const LibraryAlias* alias = parts.size() == 2 && !libraries.empty() ? libraries.find(parts[0].text) : nullptr;
    if (alias != nullptr && folded_[next_part(folded_, token.span.begin, token.span.end).end] == ':')
        parts[0].text = alias->library;
    return {parts};
}

Identifier Lowering::single_name(const Token& token, std::string_view introduced_as) {
    Identifier name;
    read_name(token.span, name);
    note_if_reserved(name, introduced_as, false);
    return name;
}

Identifier Lowering::identifier(Syntax name, std::string_view introduced_as) {
    if (!name) return {};
    const Token& token = name.token();
    if (token.code != Tok::path) return single_name(token, introduced_as);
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

void Lowering::fault(Span span, std::string message, std::string help) {
    file.syntax_faults.push_back({host(span), routine->title, std::move(message), Level::error, std::move(help)});
}

void Lowering::fault_expecting(std::string_view wanted, const Token& found) {
    fault(found.span, fmt::format("expected {}, found `{}`", wanted, written(found.span)));
}

}  // namespace loadlint::sqlscript
