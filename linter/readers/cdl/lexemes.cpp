#include "readers/cdl/lexemes.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "source/errors.h"
#include "source/input_limits.h"
#include "source/text.h"
#include "source/unicode.h"

namespace loadlint::cdl {
namespace {

bool is_wide_blank(char32_t code) {
    return code == 0xA0 || code == 0xFEFF || code == 0x3000 || code == 0x2028 || code == 0x2029 || code == 0x202F ||
           (code >= 0x2000 && code <= 0x200B);
}

char closer_of(char opener) {
    return opener == '(' ? ')' : opener == '[' ? ']' : '}';
}

class Lexer {
public:
    Lexer(std::string_view text, Dialect dialect) : text_(text), is_cap_(dialect == Dialect::cap) {}

    Lexemes run() && {
        result_.all.reserve(text_.size() / 8);
        while (at_ < text_.size() && !result_.fault) next();
        if (!result_.fault && !open_.empty())
            fail(open_.back().span, fmt::format("expected `{}` to close this bracket", closer_of(open_.back().kind)));
        return std::move(result_);
    }

private:
    char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
    void add(char kind) { result_.all.push_back({kind, Span::between(start_, at_)}); }
    void fail(Span span, std::string message) { result_.fault = {.span = span, .message = std::move(message)}; }

    void next() {
        start_ = at_;
        const char c = peek();
        if (is_blank(c)) {
            while (is_blank(peek())) ++at_;
        } else if (is_digit(c)) {
            while (is_digit(peek()) || is_letter(peek()) || (peek() == '.' && is_digit(peek(1)))) ++at_;
            add(Lexeme::literal);
        } else if (take_word()) {
            add(Lexeme::word);
            is_in_package_name_ |= !is_cap_ && is_one_of(result_.all.back().span.in(text_), {"namespace", "using"});
        } else if (!is_ascii(c)) {
            at_ += first_character(text_.substr(at_)).bytes;
        } else if (c == peek(1) && (c == '/' || (c == '-' && !is_cap_))) {
            at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
            result_.comments.push_back(Span::between(start_, at_));
        } else if (c == '/' && peek(1) == '*') {
            take_through("*/", 2, "comment");
            result_.comments.push_back(Span::between(start_, at_));
        } else if (c == '\'' || c == '"' || c == '`' || (c == '!' && peek(1) == '[')) {
            quoted(c);
        } else {
            sign(c);
        }
    }

    bool take_word() {
        while (true) {
            const char c = peek();
            const bool is_inner_sign = at_ > start_ && (c == '#' ? !is_cap_ : c == '-' && is_in_package_name_);
            if (is_alphanumeric(c) || c == '_' || c == '$' || is_inner_sign) {
                ++at_;
                continue;
            }
            if (is_ascii(c)) break;
            const Character wide = first_character(text_.substr(at_));
            if (is_wide_blank(wide.code)) break;
            at_ += wide.bytes;
        }
        return at_ > start_;
    }

    void give_up(std::size_t opening, std::string_view end, std::string_view what) {
        limits::require_short_unclosed(Span::between(start_, at_));
        fail(Span::between(start_, start_ + opening), fmt::format("expected `{}` to close this {}", end, what));
    }

    void take_through(std::string_view end, std::size_t opening, std::string_view what) {
        const std::size_t found = text_.find(end, at_ + opening);
        at_ = found == std::string_view::npos ? text_.size() : found + end.size();
        if (found == std::string_view::npos) give_up(opening, end, what);
    }

    void quoted(char first) {
        if (text_.substr(at_).starts_with("```")) {
            take_through("```", 3, "string");
            return add(Lexeme::string);
        }
        const char end = first == '!' ? ']' : first;
        const bool is_string = first == '\'' || first == '`';
        const bool spans_lines = first == '`' || (is_string && !is_cap_);
        const std::size_t opening = first == '!' ? 2 : 1;
        for (at_ += opening; at_ < text_.size() && (spans_lines || peek() != '\n'); ++at_) {
            if (first == '`' ? peek() == '\\' : peek() == end && peek(1) == end) {
                ++at_;
            } else if (peek() == end) {
                ++at_;
                return add(is_string ? Lexeme::string : Lexeme::delimited);
            }
        }
        at_ = std::min(at_, text_.size());
        give_up(opening, {&end, 1}, is_string ? "string" : "name");
    }

    void sign(char c) {
        is_in_package_name_ &= c == '.';
        ++at_;
        if (c == ':' && peek() == ':') {
            ++at_;
            return add(Lexeme::scope);
        }
        add(contains("()[]{};,.:=*@#?", {&c, 1}) ? c : Lexeme::other_sign);
        const Lexeme& added = result_.all.back();
        if (added.opens()) {
            open_.push_back(added);
            if (open_.size() > limits::nesting)
                throw ReadError(added.span, fmt::format("its brackets are more than {} deep", limits::nesting));
        } else if (added.closes() && open_.empty()) {
            fail(added.span, fmt::format("did not expect `{}` here, as no bracket is open", c));
        } else if (added.closes()) {
            const char wanted = closer_of(open_.back().kind);
            if (c != wanted) fail(c == '}' ? open_.back().span : added.span, unmatched(wanted, c));
            open_.pop_back();
        }
    }

    static std::string unmatched(char wanted, char found) {
        return found == '}' ? fmt::format("expected `{}` to close this bracket", wanted)
                            : fmt::format("expected `{}`, found `{}`", wanted, found);
    }

    std::string_view text_;
    bool is_cap_;
    /// The name of an XS package can have hyphens.
    bool is_in_package_name_ = false;
    std::size_t start_ = 0;
    std::size_t at_ = 0;
    std::vector<Lexeme> open_;
    Lexemes result_;
};

}  // namespace

Lexemes lexemes_of(std::string_view text, Dialect dialect) {
    return Lexer(text, dialect).run();
}

std::string unquoted(const Lexeme& lexeme, std::string_view text) {
    const std::string_view written = lexeme.span.in(text);
    if (lexeme.kind != Lexeme::delimited && lexeme.kind != Lexeme::string) return std::string(written);
    std::string content;
    for (std::size_t i = written.front() == '!' ? 2 : 1; i + 1 < written.size(); ++i) {
        content += written[i];
        if (written[i] == written.back()) ++i;
    }
    return content;
}

}  // namespace loadlint::cdl
