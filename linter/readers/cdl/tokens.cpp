#include "readers/cdl/tokens.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "source/text.h"

namespace loadlint::cdl {
namespace {

struct Phrase {
    char16_t symbol;
    std::vector<std::string_view> words;
    /// The kind of lexeme that must come next, if any.
    char follower = 0;
};

/// By first word.
const absl::flat_hash_map<std::string_view, std::vector<Phrase>>& phrases() {
    static const auto table = [] {
        absl::flat_hash_map<std::string_view, std::vector<Phrase>> result;
        const auto add = [&](char16_t symbol, std::string_view spellings) {
            for (const std::string_view spelling : split(spellings, '|')) {
                Phrase phrase{symbol, words_of(spelling)};
                if (!is_letter(spelling.back())) {
                    phrase.follower = spelling.back();
                    phrase.words.pop_back();
                }
                result[phrase.words.front()].push_back(phrase);
            }
        };
#define KEYWORD(name, spellings) add(keyword::name, spellings);
#include "grammars/cdl/keywords.def"
#undef KEYWORD
        return result;
    }();
    return table;
}

bool is_any(char16_t symbol, std::initializer_list<char16_t> symbols) {
    return std::ranges::find(symbols, symbol) != symbols.end();
}

/// After a `}`, these keywords continue the definition. Any other word starts the next one.
bool continues_after_brace(char16_t symbol) {
    using namespace keyword;
    return is_any(symbol, {actions, as, clause, columns, default_value, definitions, elements, excluding, from, into,
                           not_null, null, on, order_by, set_operator, technical, with});
}

class Tokenizer {
public:
    Tokenizer(const std::vector<Lexeme>& lexemes, std::string_view text) : lexemes_(lexemes), text_(text) {}

    Tokens run() && {
        tokens_.extents.reserve(lexemes_.size() + 1);
        while (at_ < lexemes_.size()) {
            const auto [symbol, length] = peek().is_name() ? word() : sign();
            const bool ends_list = symbol == '}' && !is_any(last(), {'{', ';'});
            const bool follows_brace = last() == '}' && is_word(symbol) && !continues_after_brace(symbol);
            if (ends_list || follows_brace || starts_next_definition(symbol)) add(';', 0);
            add(symbol, length);
        }
        if (last() != ';') add(';', 0);
        return std::move(tokens_);
    }

private:
    /// A symbol, and its number of lexemes.
    using Match = std::pair<char16_t, std::uint32_t>;

    Lexeme peek(std::size_t ahead = 0) const {
        return at_ + ahead < lexemes_.size() ? lexemes_[at_ + ahead] : Lexeme{};
    }
    bool is_at(std::size_t ahead, std::string_view word) const {
        return equals_ignoring_case(peek(ahead).span.in(text_), word);
    }
    char16_t last(std::size_t back = 0) const {
        return back < tokens_.symbols.size() ? tokens_.symbols[tokens_.symbols.size() - 1 - back] : u';';
    }
    void add(char16_t symbol, std::uint32_t length) {
        tokens_.symbols += symbol;
        tokens_.extents.push_back({at_, at_ + length});
        at_ += length;
        if (length > 0 && is_any(symbol, {';', keyword::from, keyword::projection_on, keyword::callable}))
            may_end_at_line_ = symbol != ';';
    }

    /// CAP lets the next definition follow a query or an action without `;`, on a new line.
    bool starts_next_definition(char16_t symbol) const {
        using namespace keyword;
        return may_end_at_line_ &&
               is_any(symbol, {entity, view, type, aspect, callable, define, annotate, extend, service, context}) &&
               is_any(last(), {name_symbol, is_null, ')', ']', 's', '1'}) && peek(1).is_name() &&
               !is_expression_word(peek(1).span.in(text_)) &&
               contains(Span{lexemes_[at_ - 1].span.end, peek().span.begin}.in(text_), "\n");
    }

    static bool precedes_element(char16_t symbol) {
        return is_any(symbol, {'{', '}', ';', '(', ',', keyword::key, keyword::virtual_element, keyword::modifier});
    }

    std::uint32_t path_length(std::uint32_t from) const {
        std::uint32_t end = from + 1;
        while ((peek(end).kind == '.' || peek(end).kind == Lexeme::scope) && peek(end + 1).is_name()) end += 2;
        return end - from;
    }

    /// Whether a value starts here, so that a colon is that of a parameter.
    bool expects_operand() const {
        if (!is_word(last())) return is_any(last(), {'+', '=', '(', '[', '{', ',', ':', '*'});
        if (is_any(last(), {keyword::clause, keyword::order_by, keyword::on, keyword::select, keyword::key}))
            return true;
        const std::string_view before = lexemes_[at_ - 1].span.in(text_);
        return !precedes_element(last(1)) && last(1) != keyword::as &&
               !is_any(last(1), {keyword::type, keyword::entity}) &&
               is_one_of(lower(before), {"and", "or", "not", "case", "when", "then", "else", "like", "in", "between"});
    }

    Match sign() {
        const char kind = peek().kind;
        if (kind == '?') ++open_conditionals_;
        if (kind == ';') open_conditionals_ = 0;
        if (kind == ':' && peek(1).is_name() && expects_operand()) return {Lexeme::literal, 1 + path_length(1)};
        if (kind == '#' && peek(1).is_name()) return {Lexeme::literal, 2};
        if (kind == ':' && open_conditionals_ > 0) {
            --open_conditionals_;
            return {Lexeme::other_sign, 1};
        }
        return {kind == '?' || kind == '#' || kind == Lexeme::scope ? Lexeme::other_sign : kind, 1};
    }

    /// Whether the word here is a name, although a keyword could stand in its place.
    bool is_plainly_name() const {
        const char next = peek(1).kind;
        if (next == ':') return precedes_element(last()) && !(last() == '(' && is_at(0, "select"));
        if (is_any(last(), {keyword::extend, keyword::annotate}) && (is_at(1, "with") || next == '{')) return true;
        const bool is_alone = is_any(next, {';', ',', '}', ')', '='}) || is_at(1, "as");
        return is_alone && !is_at(0, "null") && !is_at(0, "with");
    }

    /// `left outer many to one join`.
    std::uint32_t join_length() const {
        constexpr std::uint32_t longest = 8;
        for (std::uint32_t length = 0; length < longest; ++length) {
            const std::string word = lower(peek(length).span.in(text_));
            if (word == "join") return length + 1;
            if (!is_one_of(word, {"inner", "left", "right", "full", "cross", "outer", "exact", "one", "many", "to"}))
                break;
        }
        return 0;
    }

    Match word() const {
        const std::uint32_t length = path_length(0);
        if (length > 1 || peek().kind == Lexeme::delimited) return {name_symbol, length};
        const std::string first = lower(peek().span.in(text_));
        if (peek(1).kind == Lexeme::string && is_one_of(first, {"date", "time", "timestamp", "x", "n"}))
            return {Lexeme::literal, 2};
        if (peek(1).kind == Lexeme::word) {
            if (const std::uint32_t words = join_length(); words > 0) return {keyword::join, words};
        }
        const auto known = phrases().find(first);
        if (known == phrases().end() || is_plainly_name()) return {name_symbol, 1};
        for (const Phrase& phrase : known->second) {
            std::uint32_t count = 1;
            while (count < phrase.words.size() && is_at(count, phrase.words[count])) ++count;
            const char next = peek(count).kind;
            const bool is_followed =
                phrase.follower == 0 || next == phrase.follower || (phrase.follower == Lexeme::literal && next == ':');
            if (count == phrase.words.size() && is_followed) return {phrase.symbol, count};
        }
        return {name_symbol, 1};
    }

    const std::vector<Lexeme>& lexemes_;
    std::string_view text_;
    std::uint32_t at_ = 0;
    /// Each `?` that waits for its `:`.
    std::size_t open_conditionals_ = 0;
    bool may_end_at_line_ = false;
    Tokens tokens_;
};

}  // namespace

Tokens tokens_of(const std::vector<Lexeme>& lexemes, std::string_view text) {
    return Tokenizer(lexemes, text).run();
}

bool is_expression_word(std::string_view word) {
    static const auto words = [] {
        const std::vector<std::string_view> list = words_of(
            "and or not case when then else end like escape in between exists is null true false unknown asc desc "
            "distinct all any some new sysuuid session_user system_user user sysdate");
        return absl::flat_hash_set<std::string_view>(list.begin(), list.end());
    }();
    const std::string folded = lower(word);
    return words.contains(folded) || folded.starts_with("current_");
}

}  // namespace loadlint::cdl
