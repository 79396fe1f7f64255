#include "readers/sqlscript/parse/excuses.h"

#include <algorithm>
#include <iterator>
#include <vector>

#include "readers/sqlscript/parse/folded_text.h"
#include "readers/sqlscript/parse/lines.h"
#include "readers/sqlscript/parse/pieces.h"
#include "source/text.h"

namespace loadlint::sqlscript {
namespace {

/// The length of the placeholder that starts at `at`, or 0.
std::size_t placeholder_length(std::string_view text, std::size_t at) {
    constexpr std::size_t longest = 120;
    std::string_view line = text.substr(at, longest);
    line = line.substr(0, line.find_first_of("\r\n"));
    if (line.starts_with("...") || line.starts_with("\xE2\x80\xA6")) return 3;
    if (line.size() < 2) return 0;
    const auto run_end = [&](std::size_t from, std::string_view also) {
        while (from < line.size() && (is_name_byte(line[from]) || also.find(line[from]) != std::string_view::npos))
            ++from;
        return from;
    };
    const auto past_repeats = [&](std::size_t from) {
        return std::min(line.find_first_not_of(line[from], from), line.size());
    };
    switch (line[0]) {
        case '{':
            if (contains(line, "}")) return past_repeats(line.find('}'));
            // Jinja's may run over several lines.
            return line[1] == '{' || line[1] == '%' || line[1] == '#' ? 2 : 0;
        case '[': {
            // Business One's `$[...]` and `[%0]`, after a formatter has put blanks into them.
            const bool is_spaced = text.substr(0, at).ends_with("$ ") || line.starts_with("[ %");
            if (is_spaced && contains(line, "]")) return line.find(']') + 1;
            const std::size_t end = run_end(1, " ");
            const std::string_view words = line.substr(1, end - 1);
            const bool is_request = words.ends_with(" HERE") || words.starts_with("YOUR");
            const bool is_schema = end > 1 && line.substr(end).starts_with("].\"");
            return is_schema || (is_request && line.substr(end).starts_with(']')) ? end + 1 : 0;
        }
        case 'X': return past_repeats(0) >= 3 && past_repeats(0) == run_end(0, "") ? past_repeats(0) : 0;
        case '@': {
            const std::size_t name = past_repeats(0);
            const std::size_t end = run_end(name, ".-");
            if (end > name && line.substr(end).starts_with('@')) return past_repeats(end);
            // In the place of a schema.
            return name == 1 && line.substr(run_end(name, "")).starts_with('.') ? run_end(name, "") : 0;
        }
        case '(': {
            // In the place of a schema.
            const std::size_t end = run_end(1, " /");
            return end > 1 && line.substr(end).starts_with(").\"") ? end + 1 : 0;
        }
        case '<': {
            const std::size_t name = past_repeats(0);
            const std::size_t end = run_end(name, " -./");
            const bool is_closed = end < line.size() && line[end] == '>';
            return is_closed && is_name_byte(line[name]) && is_name_byte(line[end - 1]) ? past_repeats(end) : 0;
        }
        case '%':
            if (line[1] == '(' && contains(line, ")")) return run_end(line.find(')') + 1, "");
            [[fallthrough]];
        case '&': {
            // After a value it is meant as an operator.
            const bool follows_value =
                at > 0 && (is_name_byte(text[at - 1]) || text[at - 1] == ')' || text[at - 1] == '&');
            const std::size_t name = past_repeats(0);
            return !follows_value && run_end(name, "") > name ? run_end(name, "%") : 0;
        }
        default: return 0;
    }
}

struct UnreadForm {
    /// `_` is any token.
    std::string_view words;
    std::string_view name;
};

constexpr UnreadForm unread_forms[] = {
    {"WITH RECURSIVE _", "WITH RECURSIVE"},
    {"ASYNC CALL", "ASYNC CALL"},
    {"FOR _ AS SELECT", "a FOR loop over a query"},
    {"UNNEST _ AS", "the Document Store's UNNEST"},
    {"UNSET _", "the Document Store's UNSET"},
    {"IS SET", "the Document Store's IS SET"},
    {"FOR ANY _ IN", "the Document Store's FOR ANY"},
    {"LIKE_REGEXPR _ FLAG _", "a FLAG that is no literal"},
    {"WITHOUT HOLD", "WITHOUT HOLD"},
    {"WITH _ HOLD", "a cursor's COMMIT HOLD or ROLLBACK HOLD"},
    {"INCREMENT BY _ DO", "a FOR loop's INCREMENT BY"},
    {"USING _ TO _ JOIN", "an association's cardinality in a filter"},
    {"USING TO _ JOIN", "an association's cardinality in a filter"},
    {"PRAGMA _ (", "PRAGMA"},
    {"PRAGMA AUTONOMOUS_TRANSACTION", "PRAGMA"},
    {"_ . ( _ ,", "an assignment to some columns of a row"},
};

constexpr std::string_view statement_verbs[] = {
    "SELECT",  "INSERT",    "UPDATE",   "DELETE",  "UPSERT",   "MERGE",   "CREATE",   "ALTER",  "DROP",
    "CALL",    "BEGIN",     "GRANT",    "REVOKE",  "TRUNCATE", "DECLARE", "ROLLBACK", "COMMIT", "RENAME",
    "EXECUTE", "PROCEDURE", "FUNCTION", "REPLACE", "COMMENT",  "TRIGGER", "LIBRARY",
};

bool is_statement_keyword(const Token& token, std::string_view folded) {
    return is_among<Tok::WITH_, Tok::DO_, Tok::SET_, Tok::IF_, Tok::DROP_>(token.code) ||
           std::ranges::find(statement_verbs, token.span.in(folded)) != std::end(statement_verbs);
}

/// `library :member`, which is called, or is all that an assignment assigns.
bool is_spaced_member(List<Token> tokens, std::size_t misfit, std::string_view folded) {
    if (misfit == 0 || !is_name(tokens[misfit - 1].code) || !tokens[misfit].span.in(folded).starts_with(':'))
        return false;
    const Tok next = tokens[misfit + 1].code;
    return next == Tok::open ||
           (next == Tok::semicolon && misfit == 3 && is_among<Tok::equal, Tok::assign>(tokens[1].code));
}

/// Without the token that ends the statement.
std::size_t count_in_first_line(List<Token> tokens, std::string_view folded) {
    std::size_t count = 1;
    while (count + 1 < tokens.size() && !has_line_break(tokens[0].span.to(tokens[count].span).in(folded))) ++count;
    return count;
}

/// A line drawn with one character, such as `**********`.
bool starts_with_ruler(std::string_view text) {
    constexpr std::size_t shortest = 10;
    return text.size() >= shortest && !is_alphanumeric(text[0]) && text.find_first_not_of(text[0]) >= shortest;
}

}  // namespace

std::optional<Span> placeholder_near(List<Token> tokens, std::size_t misfit, std::string_view folded) {
    // Its first tokens may pass for code, as `a <b` does.
    constexpr std::size_t reach = 4;
    for (const Token& token : tokens.first(misfit + 1).subspan(misfit - std::min(misfit, reach))) {
        const std::size_t length = placeholder_length(folded, token.span.begin);
        const bool touches_misfit = &token + 1 >= &tokens[misfit] ||
                                    is_among<Tok::compare, Tok::open_square>(token.code) ||
                                    (token.code == Tok::open && token.span.begin + length >= tokens[misfit].span.begin);
        if (length > 0 && touches_misfit) return Span::between(token.span.begin, token.span.begin + length);
    }
    // It may stand for the name after a schema.
    if (tokens[misfit].code == Tok::dot && tokens[misfit + 1].code == Tok::compare)
        return placeholder_near(tokens, misfit + 1, folded);
    return std::nullopt;
}

std::optional<Span> schema_placeholder_in(List<Token> tokens, std::string_view folded) {
    for (const Token& token : tokens) {
        const std::size_t length = placeholder_length(folded, token.span.begin);
        if (length > 0 && folded.substr(token.span.begin + length).starts_with(".\""))
            return Span::between(token.span.begin, token.span.begin + length);
    }
    return std::nullopt;
}

std::optional<Span> blank_at(List<Token> tokens, std::size_t misfit, std::string_view folded) {
    if (misfit < 2) return std::nullopt;
    const Token& found = tokens[misfit];
    const Token& before = tokens[misfit - 1];
    if (found.code == Tok::close && before.code == Tok::open && tokens[misfit - 2].code == Tok::IN_)
        return has_line_break(before.span.to(found.span).in(folded)) ? before.span : before.span.to(found.span);
    if (folded.substr(before.span.begin).starts_with("??")) return before.span.to(found.span);
    if (found.span.in(folded) == "@" && is_word(tokens[misfit + 1].code) &&
        tokens[misfit + 1].span.begin == found.span.end)
        return found.span.to(tokens[misfit + 1].span);

    // A comment in a list is mostly an item that was taken out, unless it gives a type as an editor's templates do.
    const std::string_view comment = trim(Span{before.span.end, found.span.begin}.in(folded));
    const bool awaits_value = is_among<Tok::equal, Tok::compare>(before.code) ||
                              (is_among<Tok::open, Tok::comma>(before.code) && comment.ends_with(">*/"));
    if (awaits_value && comment.starts_with("/*") && !has_line_break(comment)) return Span::of(comment, folded);
    return std::nullopt;
}

std::string_view unread_form_near(List<Token> tokens, std::size_t misfit, std::string_view folded) {
    if (is_spaced_member(tokens, misfit, folded)) return "blanks around the `:` before a library's member";
    for (const UnreadForm& form : unread_forms) {
        const std::vector<std::string_view> words = words_of(form.words);
        for (std::size_t back = 0; back < words.size() && back <= misfit; ++back) {
            if (starts_with_words(tokens.subspan(misfit - back), words, folded)) return form.name;
        }
    }
    return {};
}

bool starts_like_sql(List<Token> tokens, std::string_view folded) {
    const Token& first = tokens[0];
    const std::string_view word = first.span.in(folded);
    if (first.code < Tok::before_keywords && !is_name(first.code))
        return is_among<Tok::variable, Tok::open, Tok::close, Tok::comma>(first.code);
    const Keyword* keyword = keyword_of(first.code);
    const bool is_phrase = keyword == nullptr && !is_name(first.code);
    if (is_phrase || (keyword != nullptr && keyword->role != Role::soft) || can_start_definition(first.code, word))
        return true;
    return is_among<Tok::equal, Tok::assign, Tok::open, Tok::open_square>(tokens[1].code) ||
           (word.size() > 2 && nearest_name(word, statement_verbs));
}

std::size_t client_line_length(List<Token> tokens, std::string_view folded) {
    const Span first = tokens[0].span;
    // `#name = ...` is an assignment, but `# === heading ===` is none.
    const bool is_assigned =
        first.in(folded).find_first_not_of('#') != std::string_view::npos && tokens[1].code == Tok::equal;
    const bool is_shell_comment = first.in(folded).starts_with('#') && !is_assigned;
    const bool starts_client = is_shell_comment || (tokens[1].code == Tok::minus && first.in(folded) == "HDBSQL");
    if (!starts_client && !is_among<Tok::slash, Tok::stray>(tokens[0].code)) return 0;
    if (!is_first_in_line(folded, first.begin)) return 0;
    if (!starts_client && first.in(folded) != "\\")
        return is_one_of(first.in(folded), {"/", "@"}) && is_alone_in_line(folded, first) ? 1 : 0;
    return count_in_first_line(tokens, folded);
}

bool starts_stray_line(List<Token> tokens, std::string_view folded) {
    return tokens.size() > 1 && !is_statement_keyword(tokens[0], folded) && !starts_like_sql(tokens, folded) &&
           is_first_in_line(folded, tokens[0].span.begin);
}

std::size_t stray_text_length(List<Token> tokens, std::string_view folded) {
    if (!starts_stray_line(tokens, folded)) return 0;
    if (starts_with_ruler(folded.substr(tokens[0].span.begin))) return count_in_first_line(tokens, folded);
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        // An apostrophe has opened a string, which may hide statements.
        if (has_line_break(tokens[i - 1].span.in(folded))) return 0;
        if (tokens[i].code == Tok::end_of_input) return i;
        const Span gap{tokens[i - 1].span.end, tokens[i].span.begin};
        if (is_statement_keyword(tokens[i], folded) && has_blank_line(gap.in(folded))) return i;
    }
    return 0;
}

std::size_t weight_of_stray_text(List<Token> tokens, std::string_view folded) {
    std::size_t weight = !tokens.empty() && starts_with_ruler(folded.substr(tokens[0].span.begin)) ? 2 : 1;
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        const Span gap{tokens[i - 1].span.end, tokens[i].span.begin};
        // A full stop joins the last word of a paragraph and the first of the next to one dotted name.
        const bool spans_paragraphs = is_name(tokens[i].code) && has_blank_line(tokens[i].span.in(folded));
        if (spans_paragraphs || (starts_stray_line(tokens.subspan(i), folded) && has_blank_line(gap.in(folded))))
            ++weight;
    }
    return weight;
}

}  // namespace loadlint::sqlscript
