#include "readers/abap/values.h"

#include <algorithm>
#include <string>
#include <utility>

#include "model/syntax/tree_builder.h"
#include "readers/abap/waits.h"
#include "source/input_limits.h"
#include "source/text.h"

namespace loadlint::abap {
namespace {

/// What stands in deeper brackets becomes one opaque value.
constexpr std::size_t deepest_brackets = 20;

struct Spelling {
    std::string_view word;
    Operator op;
    /// Higher binds more tightly.
    int rank;
};

constexpr int rank_of_comparisons = 3;
/// `Operator::none` stands for those whose result is not followed.
constexpr Spelling operators[] = {
    {"OR", Operator::logical_or, 1},
    {"AND", Operator::logical_and, 2},
    {"=", Operator::equal, 3},
    {"EQ", Operator::equal, 3},
    {"<>", Operator::not_equal, 3},
    {"NE", Operator::not_equal, 3},
    {"<", Operator::less, 3},
    {"LT", Operator::less, 3},
    {"<=", Operator::less_or_equal, 3},
    {"LE", Operator::less_or_equal, 3},
    {">", Operator::greater, 3},
    {"GT", Operator::greater, 3},
    {">=", Operator::greater_or_equal, 3},
    {"GE", Operator::greater_or_equal, 3},
    {"CA", Operator::none, 3},
    {"NA", Operator::none, 3},
    {"CO", Operator::none, 3},
    {"CN", Operator::none, 3},
    {"CS", Operator::none, 3},
    {"NS", Operator::none, 3},
    {"CP", Operator::none, 3},
    {"NP", Operator::none, 3},
    {"IN", Operator::none, 3},
    {"&&", Operator::none, 4},
    {"+", Operator::add, 5},
    {"-", Operator::subtract, 5},
    {"*", Operator::multiply, 6},
    {"/", Operator::divide, 6},
    {"DIV", Operator::divide, 6},
    {"MOD", Operator::none, 6},
};

bool only_computes_value(std::string_view function) {
    return function.starts_with("CL_ABAP_TSTMP=>") || function.starts_with("UTCLONG_") ||
           is_one_of(function, {"LINES",      "STRLEN",   "XSTRLEN",  "ABS",      "CEIL",     "FLOOR",    "TRUNC",
                                "ROUND",      "NMIN",     "NMAX",     "IPOW",     "XSDBOOL",  "BOOLC",    "LINE_EXISTS",
                                "LINE_INDEX", "CONTAINS", "TO_UPPER", "TO_LOWER", "CONDENSE", "SUBSTRING"});
}

/// The index past the bracket that closes the one at `open`.
std::size_t past_bracket(const Sentence& sentence, std::size_t open, std::size_t end) {
    for (int depth = 0; open < end;) {
        const std::string_view text = sentence[open++];
        depth += text == "(" || text == "[" ? 1 : text == ")" || text == "]" ? -1 : 0;
        if (depth <= 0) break;
    }
    return open;
}

/// Without `ME->` and an offset.
std::string_view variable_name(std::string_view word) {
    word = without_self(word);
    return word.substr(0, word.find('+', 1));
}

}  // namespace

bool is_name(const Token& token) {
    const std::string_view text = token.text;
    const bool has_prefix = text.size() > 2 && (text[0] == '<' || text[0] == '/');
    return token.kind == Token::Kind::word && (is_letter(text[0]) || text[0] == '_' || has_prefix);
}

class Values::Parser {
public:
    Parser(Values& values, const Sentence& sentence, std::size_t begin, std::size_t end)
        : values_(values), sentence_(sentence), at_(begin), end_(end) {}

    /// Null unless all the tokens make one expression.
    const Expr* parse() {
        const Expr* result = binary(1);
        return at_ == end_ ? result : nullptr;
    }

private:
    bool take(std::string_view word) {
        const bool is_next = at_ < end_ && sentence_[at_] == word;
        at_ += is_next ? 1 : 0;
        return is_next;
    }
    Span span_from(std::size_t begin) const { return sentence_.tokens[begin].span.to(sentence_.tokens[at_ - 1].span); }

    const Expr* binary(int least_rank) {
        const std::size_t begin = at_;
        if (++operands_ > limits::operator_chain) return nullptr;
        const bool is_negated = take("NOT");
        const Expr* left = is_negated ? binary(rank_of_comparisons) : primary();
        if (left != nullptr && is_negated) left = values_.operation(Operator::logical_not, span_from(begin), {left});
        while (left != nullptr && at_ < end_) {
            if (least_rank <= rank_of_comparisons && take("IS")) {
                left = predicate(*left, begin);
                continue;
            }
            const auto* found = std::ranges::find(operators, sentence_[at_], &Spelling::word);
            if (found == std::end(operators) || found->rank < least_rank) break;
            ++at_;
            const Expr* right = binary(found->rank + 1);
            left = right != nullptr ? values_.operation(found->op, span_from(begin), {left, right}) : nullptr;
        }
        return left;
    }

    const Expr* predicate(const Expr& subject, std::size_t begin) {
        const Operator op = take("NOT") ? Operator::not_equal : Operator::equal;
        if (++operands_ > limits::operator_chain || !take("INITIAL")) return nullptr;
        return values_.operation(op, span_from(begin), {&subject, values_.number("0", span_from(at_ - 1))});
    }

    const Expr* primary() {
        if (at_ >= end_) return nullptr;
        const std::size_t begin = at_;
        const Token& token = sentence_.tokens[begin];
        if (token.text == "(") {
            at_ = past_bracket(sentence_, begin, end_);
            return values_.expression(sentence_, begin + 1, at_ - 1);
        }
        ++at_;
        if (at_ == end_ || !(sentence_.opens_bracket(begin) || sentence_[at_] == "[")) return values_.operand(token);

        const std::size_t close = (at_ = past_bracket(sentence_, at_, end_)) - 1;
        // Selectors and further calls go on without a blank.
        while (at_ < end_ && sentence_.tokens[at_].span.begin == sentence_.tokens[at_ - 1].span.end)
            at_ = past_bracket(sentence_, at_, end_);
        const Span span = span_from(begin);
        if (!clock_named(token.text).empty()) return values_.operand(token);
        const bool is_call =
            sentence_[begin + 1] == "(" && is_name(token) && !contains(token.text, "+") &&
            (close <= begin + 2 || sentence_.tokens[begin + 2].span.begin > sentence_.tokens[begin + 1].span.end ||
             sentence_.tokens[begin + 2].kind == Token::Kind::literal);
        if (!is_call) return values_.opaque(span, values_.inputs(sentence_, begin, at_));
        if (only_computes_value(token.text) && !sentence_.has("IMPORTING"))
            return values_.opaque(span, values_.inputs(sentence_, begin + 2, close));
        return values_.call(values_.method(token.text, token.span), span,
                            values_.arguments(sentence_, begin + 2, close));
    }

    Values& values_;
    const Sentence& sentence_;
    std::size_t at_;
    std::size_t end_;
    std::size_t operands_ = 0;
};

const Expr* Values::expression(const Sentence& sentence, std::size_t begin, std::size_t end) {
    end = std::min(end, sentence.size());
    if (begin >= end) return opaque({});
    const Span span = sentence.tokens[begin].span.to(sentence.tokens[end - 1].span);
    const Expr* parsed = ++depth_ <= deepest_brackets ? Parser(*this, sentence, begin, end).parse() : nullptr;
    --depth_;
    if (parsed != nullptr) return parsed;
    // A call in it, or an object that it looks into, may give anything.
    const bool is_closed = std::ranges::none_of(sentence.tokens.subspan(begin, end - begin), [](const Token& token) {
        return token.text == "(" || contains(token.text, "->");
    });
    return is_closed ? opaque(span, inputs(sentence, begin, end)) : arbitrary(span, inputs(sentence, begin, end));
}

const Expr* Values::operand(const Token& token) {
    const std::string_view text = token.text;
    if (text[0] == '|') return arbitrary(token.span);
    if (is_one_of(text, {"ABAP_FALSE", "SPACE"}) || trim(unquoted(text)).empty()) return number("0", token.span);
    if (token.kind == Token::Kind::literal || text == "ABAP_TRUE") {
        return arena_.make(
            Expr{.kind = ExprKind::string, .span = token.span, .text = text == "ABAP_TRUE" ? "X" : unquoted(text)});
    }
    if (parse_integer(text)) return number(text, token.span);
    if (const std::string_view clock = clock_named(text); !clock.empty())
        return call(path(clock, token.span), token.span);
    if (!is_name(token)) return nullptr;
    const std::string_view name = variable_name(text);
    // Other code can change what lies behind a reference, and the system its own fields.
    const bool is_shared = contains(name, "->") || name[0] == '<' ||
                           (name.starts_with("SY-") && !is_one_of(name, {"SY-SUBRC", "SY-INDEX"}));
    const bool is_steady = is_one_of(name, {"SY-UNAME", "SY-MANDT", "SY-REPID", "SY-LANGU", "SY-BATCH", "SY-SYSID"});
    return is_shared && !is_steady ? arbitrary(token.span) : variable(name, token.span);
}

Exprs Values::inputs(const Sentence& sentence, std::size_t begin, std::size_t end) {
    Exprs found;
    for (std::size_t i = begin; i < std::min(end, sentence.size()); ++i) {
        const Token& token = sentence.tokens[i];
        if (!clock_named(token.text).empty()) {
            found.push_back(operand(token));
        } else if (is_name(token)) {
            found.push_back(variable(variable_name(token.text), token.span));
        }
    }
    return found;
}

std::vector<std::string_view> Values::fields_of(std::string_view structure) const {
    const std::string prefix = std::string(structure) + '-';
    std::vector<std::string_view> fields;
    for (auto name = names_.lower_bound(prefix); name != names_.end() && name->starts_with(prefix); ++name)
        fields.push_back(*name);
    return fields;
}

Exprs Values::targets_at(const Sentence& sentence, std::size_t index) {
    if (is_one_of(sentence[index], {"DATA", "FINAL", "FIELD-SYMBOL"}) && sentence[index + 1] == "(") index += 2;
    if (index >= sentence.size() || !is_name(sentence.tokens[index])) return {};
    const Span span = sentence.tokens[index].span;
    const std::string_view name = variable_name(sentence[index]);
    Exprs targets{variable(name, span)};
    for (const std::string_view field : fields_of(name)) targets.push_back(variable(field, span));
    return targets;
}

const Expr* Values::handed(const Sentence& sentence, std::size_t index) {
    const Exprs targets = targets_at(sentence, index);
    if (targets.empty()) return opaque({});
    handed_fields_.insert(handed_fields_.end(), targets.begin() + 1, targets.end());
    return targets[0];
}

Exprs Values::take_handed_fields() {
    return std::exchange(handed_fields_, {});
}

Exprs Values::arguments(const Sentence& sentence, std::size_t begin, std::size_t end) {
    const auto is_section = [&](std::size_t index) {
        return is_one_of(sentence[index], {"EXPORTING", "IMPORTING", "CHANGING", "TABLES", "RECEIVING", "EXCEPTIONS"});
    };
    const auto passed = [&](std::size_t from, std::size_t to) {
        const Expr* value = expression(sentence, from, to);
        return value->kind == ExprKind::variable ? opaque(value->span, {value}) : value;
    };
    Exprs found;
    if (begin < end && !is_section(begin) && sentence[begin + 1] != "=") return {passed(begin, end)};
    bool is_output = false;
    for (std::size_t at = begin; at < end && sentence[at] != "EXCEPTIONS";) {
        if (is_section(at)) {
            is_output = sentence[at++] != "EXPORTING";
            continue;
        }
        std::size_t next = std::min(at + 2, end);
        while (next < end && !is_section(next) && (sentence[next + 1] != "=" || next == at + 2))
            next = past_bracket(sentence, next, end);
        const Expr* value = is_output ? handed(sentence, at + 2) : passed(at + 2, next);
        found.push_back(arena_.make(Expr{.kind = ExprKind::named_argument,
                                         .span = sentence.tokens[at].span,
                                         .text = sentence[at],
                                         .operands = arena_.list({value})}));
        at = next;
    }
    return found;
}

Path Values::path(std::string_view name, Span span, std::string_view owner) {
    if (owner.empty()) return {arena_.list<Identifier>({{name, span}})};
    return {arena_.list<Identifier>({{owner, span}, {name, span}})};
}

Path Values::method(std::string_view written, Span span) {
    const std::string_view name = arena_.keep(method_name(written, unit_));
    const bool is_own =
        name.starts_with("LCL_") || name.starts_with("SUPER->") || name.substr(0, name.find("=>")) == unit_.class_name;
    return path(name, span, is_own ? program_ : "");
}

const Expr* Values::variable(std::string_view name, Span span) {
    used_.insert(name);
    return arena_.make(Expr{.kind = ExprKind::variable, .span = span, .name = path(name, span)});
}

const Expr* Values::number(std::string_view digits, Span span) {
    return arena_.make(Expr{.kind = ExprKind::number, .span = span, .text = digits});
}

const Expr* Values::call(Path name, Span span, const Exprs& operands) {
    return arena_.make(Expr{.kind = ExprKind::call, .span = span, .name = name, .operands = arena_.copy(operands)});
}

const Expr* Values::operation(Operator op, Span span, const Exprs& operands) {
    const ExprKind kind = op == Operator::none   ? ExprKind::opaque
                          : operands.size() == 1 ? ExprKind::unary
                                                 : ExprKind::binary;
    return arena_.make(Expr{.kind = kind, .op = op, .span = span, .operands = arena_.copy(operands)});
}

const Expr* Values::opaque(Span span, const Exprs& operands) {
    return operation(Operator::none, span, operands);
}

const Expr* Values::arbitrary(Span span, const Exprs& inputs) {
    return call(path("RAND", span), span, inputs);
}

const Expr* Values::read_from(std::string_view table, Span span, const Exprs& inputs) {
    const Query* query =
        TreeBuilder(arena_).query({.span = span,
                                   .items = arena_.list<SelectItem>({{opaque(span, inputs)}}),
                                   .from = arena_.list({TreeBuilder::stored_table(path(arena_.keep(table), span))})});
    return arena_.make(Expr{.kind = ExprKind::subquery, .span = span, .query = query});
}

}  // namespace loadlint::abap
