#include "ide/typing/cursor.h"

#include <fmt/format.h>

#include <algorithm>

#include "readers/sqlscript/parse/scanner.h"
#include "source/text.h"

namespace loadlint::ide {
namespace {

bool is_in_name(char c) {
    return sqlscript::is_name_byte(upper(c));
}

/// How far the text goes before its first semicolon.
std::size_t length_of_statement(std::string_view text, bool is_amdp) {
    Arena arena;
    std::vector<Token> tokens;
    sqlscript::Scanner(sqlscript::fold(text, arena), is_amdp).scan_statement(tokens);
    return tokens.back().span.begin;
}

}  // namespace

std::optional<CompletionContext> completion_context_at(const BoundFile& file, std::uint32_t offset) {
    const std::optional<SqlRegion> region = sql_region_at(file, offset);
    if (!region) return std::nullopt;
    const std::string_view sql = region->span.in(file.text());
    const std::size_t cursor = offset - region->span.begin;
    // Only what stands before the cursor tells whether it is in quotes: the closing one may be missing.
    const ScannedSql before(sql.substr(0, cursor), region->is_amdp);
    if (before.ends_in_prose()) return std::nullopt;

    const bool is_quoted = before.code(before.size() - 1) == Tok::unclosed;
    std::size_t begin = is_quoted ? sql.rfind('"', cursor - 1) : cursor;
    if (begin == std::string_view::npos) return std::nullopt;
    while (!is_quoted && begin > 0 && is_in_name(sql[begin - 1])) --begin;
    if (begin < cursor && is_digit(sql[begin])) return std::nullopt;

    std::size_t end = cursor;
    while (end < sql.size() && (is_in_name(sql[end]) || (is_quoted && contains(".:/-", sql.substr(end, 1))))) ++end;
    const bool is_closed = is_quoted && sql.substr(end).starts_with('"');
    if (is_quoted) end = is_closed ? end + 1 : cursor;

    std::size_t last = before.size() - 1;
    while (before.code(last) != Tok::semicolon) --last;
    const std::size_t start = last == ScannedSql::nowhere ? 0 : before[last].span.end;
    if (start > begin) return std::nullopt;
    const std::string_view rest = sql.substr(end, length_of_statement(sql.substr(end), region->is_amdp));
    const std::size_t base = region->span.begin;
    return CompletionContext{.region = *region,
                             .typed = sql.substr(begin, cursor - begin).substr(is_quoted ? 1 : 0),
                             .is_quoted = is_quoted,
                             .replaced = Span::between(base + begin, base + (is_closed ? end : cursor)),
                             .statement = Span::between(base + start, base + end + rest.size()),
                             .text = fmt::format("{}{}{}", sql.substr(start, begin - start), stand_in, rest),
                             .stand_in_offset = begin - start};
}

Cursor::Cursor(const CompletionContext& context) : ScannedSql(context.text, context.region.is_amdp) {
    const Span name = Span::between(context.stand_in_offset, context.stand_in_offset + stand_in.size());
    for (std::size_t i = 0; i < size(); ++i) {
        if ((*this)[i].span.contains(name) && is_among<Tok::name, Tok::path, Tok::variable>(code(i))) index_ = i;
    }
}

Path Cursor::qualifier() const {
    const List<Identifier> parts = path(index_).parts;
    return {{parts.begin(), std::ranges::find(parts, stand_in, &Identifier::text)}};
}

bool Cursor::has_before(Tok wanted) const {
    for (std::size_t token = 0; token < index_; ++token) {
        if (code(token) == wanted) return true;
    }
    return false;
}

bool Cursor::starts_clause(std::size_t token) const {
    switch (code(token)) {
        case Tok::SELECT_:
        case Tok::WHERE_:
        case Tok::HAVING_:
        case Tok::JOIN_:
        case Tok::ON_:
        case Tok::SET_:
        case Tok::INTO_:
        case Tok::USING_:
        case Tok::VALUES_: return true;
        // Neither `TRIM(x FROM y)` nor `OVER (ORDER BY x)`. The scanner gives EXTRACT the token of TRIM.
        case Tok::FROM_: return code(enclosing_bracket(token) - 1) != Tok::TRIM_;
        case Tok::BY_:
            return is_among<Tok::GROUP_, Tok::ORDER_>(code(token - 1)) &&
                   !is_among<Tok::OVER_, Tok::WITHIN_GROUP_>(code(enclosing_bracket(token) - 1));
        default: return false;
    }
}

bool Cursor::starts_statement(std::size_t token) const {
    // `REPLACE(...)` and `:rows.INSERT(...)` are calls.
    if (is_among<Tok::REPLACE_, Tok::INSERT_>(code(token)) && code(token + 1) == Tok::open)
        return code(token - 1) == Tok::THEN_;
    return is_among<Tok::INSERT_, Tok::UPDATE_, Tok::UPSERT_, Tok::REPLACE_, Tok::DELETE_, Tok::MERGE_, Tok::TRUNCATE_,
                    Tok::CALL_, Tok::DECLARE_, Tok::BEGIN_, Tok::IF_, Tok::ELSEIF_, Tok::WHILE_, Tok::DO_,
                    Tok::RETURN_>(code(token));
}

std::size_t Cursor::clause() const {
    int depth = 0;
    for (std::size_t token = index_ - 1; token < size(); --token) {
        if (code(token) == Tok::close) ++depth;
        if (code(token) == Tok::open && depth > 0) --depth;
        if (depth == 0 && (starts_clause(token) || starts_statement(token))) return token;
    }
    return nowhere;
}

}  // namespace loadlint::ide
