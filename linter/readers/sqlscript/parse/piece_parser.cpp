#include "readers/sqlscript/parse/piece_parser.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "readers/sqlscript/parse/part_parser.h"

namespace loadlint::sqlscript {
namespace {

/// The nodes, perhaps with some keywords taken as names, or else what is wrong.
using Verdict = std::variant<std::vector<Node>, Misfit>;

/// A shape under repair, and the further parses that it may still cost.
class Diagnosis {
public:
    explicit Diagnosis(Shape shape) : shape_(std::move(shape)) {}

    Verdict run() {
        std::optional<std::size_t> next = first_misfit(shape_);
        std::size_t misfit = 0;
        do {
            if (!next) return parse_whole(shape_);
            misfit = *next;
        } while (can_afford_parse() && take_keyword_as_name(misfit, next));
        const bool is_whole = misfit < shape_.size() && !first_misfit(shape_.substr(0, misfit));
        const bool lacks_semicolon = is_whole && starts_statement(misfit);
        return Misfit{misfit, lacks_semicolon ? "`;`" : expected_at(misfit, is_whole), lacks_semicolon};
    }

private:
    Tok code_at(std::size_t index) const {
        return index < shape_.size() ? static_cast<Tok>(shape_[index]) : Tok::semicolon;
    }

    bool can_afford_parse() {
        constexpr std::size_t most_tokens = 300'000;
        return (tokens_parsed_ += shape_.size()) < most_tokens;
    }

    /// Tries the keywords at and just before the misfit. One counts only if the parse then gets well past it.
    bool take_keyword_as_name(std::size_t misfit, std::optional<std::size_t>& next) {
        constexpr std::size_t reach = 3;
        for (std::size_t back = 0; back <= std::min(misfit, reach); ++back) {
            const std::size_t index = misfit - back;
            if (!may_be_name(index) || !can_afford_parse()) continue;
            const char16_t keyword = std::exchange(shape_[index], static_cast<char16_t>(Tok::name));
            next = first_misfit(shape_);
            if (!next || (*next > misfit + 1 && *next < shape_.size())) return true;
            shape_[index] = keyword;
        }
        return false;
    }

    bool may_be_name(std::size_t index) const {
        const Keyword* keyword = keyword_of(code_at(index));
        if (keyword == nullptr) return false;
        const Tok before = index == 0 ? Tok::semicolon : code_at(index - 1);
        // As a name it would turn the broken statement into a command, in which anything goes.
        if (is_among<Tok::TABLE_, Tok::VIEW_, Tok::PROCEDURE_, Tok::FUNCTION_>(keyword->code) &&
            is_among<Tok::CREATE_, Tok::REPLACE_, Tok::COLUMN_, Tok::TEMPORARY_, Tok::TRUNCATE_>(before))
            return false;
        if (keyword->role == Role::soft) return true;
        const Tok after = code_at(index + 1);
        if (before == Tok::AS_) return true;
        // `a, FROM t x` has a comma too many, not a column FROM with the alias t.
        if (is_among<Tok::FROM_, Tok::INTO_>(keyword->code) && before == Tok::comma &&
            is_among<Tok::name, Tok::variable, Tok::open>(after))
            return false;
        if (keyword->reserved == Reserved::never &&
            (is_among<Tok::WITH_, Tok::FROM_, Tok::JOIN_>(before) || after == Tok::ON_))
            return true;
        // `t WHERE;` lacks a condition; it does not give the table an alias.
        if (is_among<Tok::name, Tok::variable, Tok::string, Tok::number, Tok::close>(before)) {
            return keyword->role == Role::hard && is_among<Tok::comma, Tok::FROM_, Tok::ON_, Tok::WHERE_>(after);
        }
        if (keyword->role == Role::hard) return true;
        // A clause's keyword is a name only where a declaration or a list has it, or where it is compared.
        return is_among<Tok::equal, Tok::compare, Tok::comma>(after) ||
               is_among<Tok::open, Tok::comma, Tok::DECLARE_, Tok::IN_, Tok::OUT_, Tok::INOUT_>(before);
    }

    bool starts_statement(std::size_t index) const {
        if (code_at(index) == Tok::name) return is_among<Tok::equal, Tok::assign>(code_at(index + 1));
        return is_among<Tok::END_, Tok::IF_, Tok::ELSE_, Tok::ELSEIF_, Tok::WHILE_, Tok::BEGIN_, Tok::DECLARE_,
                        Tok::SELECT_, Tok::INSERT_, Tok::UPDATE_, Tok::DELETE_, Tok::UPSERT_, Tok::MERGE_, Tok::CALL_,
                        Tok::CREATE_, Tok::ALTER_, Tok::DROP_, Tok::COMMIT_, Tok::RETURN_, Tok::EXEC_, Tok::TRUNCATE_,
                        Tok::DO_>(code_at(index));
    }

    bool accepts(std::size_t index, Tok code) {
        if (tokens_parsed_ > 0 && !can_afford_parse()) return false;
        return first_misfit(shape_.substr(0, index) + static_cast<char16_t>(code)).value_or(index + 1) > index;
    }

    /// Asks the parser about the tokens that are most often missing.
    std::string expected_at(std::size_t index, bool is_whole) {
        if (index == 0) return "a statement";
        const bool follows_table_word =
            is_among<Tok::FROM_, Tok::JOIN_, Tok::INTO_, Tok::UPDATE_, Tok::CALL_>(code_at(index - 1));
        if (follows_table_word && accepts(index, Tok::name) && !accepts(index, Tok::number)) return "a name";
        if (accepts(index, Tok::CASE_) && !accepts(index, Tok::stray))
            return accepts(index, Tok::SELECT_) && code_at(index - 1) != Tok::open ? "a value or a query"
                                                                                   : "an expression";

        // A loose run takes any word, so only its bracket can be missing.
        if (!is_whole && accepts(index, Tok::stray) && accepts(index, Tok::close)) return "`)`";

        constexpr std::pair<Tok, std::string_view> closers[] = {
            {Tok::THEN_, "THEN"},       {Tok::DO_, "DO"},         {Tok::END_, "END"},       {Tok::close, "`)`"},
            {Tok::close_square, "`]`"}, {Tok::FROM_, "FROM"},     {Tok::BY_, "BY"},         {Tok::SET_, "SET"},
            {Tok::INTO_, "INTO"},       {Tok::VALUES_, "VALUES"}, {Tok::SELECT_, "SELECT"}, {Tok::JOIN_, "JOIN"},
            {Tok::WHEN_, "WHEN"},       {Tok::dots, "`..`"},      {Tok::AS_, "AS"},         {Tok::equal, "`=`"},
            {Tok::open, "`(`"},         {Tok::AND_, "AND"},       {Tok::NULL_, "NULL"},     {Tok::TABLE_, "TABLE"},
            {Tok::string, "a string"}};
        const bool takes_name = accepts(index, Tok::name);
        std::string_view wanted = is_whole ? "`;`" : "";
        for (const auto* closer = std::begin(closers); wanted.empty() && closer != std::end(closers); ++closer) {
            const Keyword* keyword = keyword_of(closer->first);
            const bool passes_as_name = takes_name && keyword != nullptr && keyword->role == Role::soft;
            if (!passes_as_name && accepts(index, closer->first)) wanted = closer->second;
        }
        if (wanted.empty()) return takes_name ? "a name" : "";
        return accepts(index, Tok::comma) && !is_whole ? "`,` or " + std::string(wanted) : std::string(wanted);
    }

    Shape shape_;
    std::size_t tokens_parsed_ = 0;
};

}  // namespace

ParsedPiece parse_piece(List<Token> tokens, Outlook outlook) {
    require_few_enough_tokens(tokens.size());
    thread_local Shape shape;
    shape.resize(tokens.size());
    std::ranges::transform(tokens, shape.begin(), [](const Token& token) {
        // The grammar does not tell a dotted name from a plain one, so neither need the shapes.
        return static_cast<char16_t>(token.code == Tok::path ? Tok::name : token.code);
    });
    thread_local PartParser parser;
    const List<Node> nodes = outlook == Outlook::sound ? parser.parse(shape) : List<Node>{};
    if (!nodes.empty()) return {nodes.data()};

    thread_local ShapeMemo<Verdict> verdicts;
    verdicts.trim();
    const Verdict& verdict = verdicts.get(shape, [] { return Diagnosis(shape).run(); });
    if (const auto* misfit = std::get_if<Misfit>(&verdict)) return {nullptr, misfit};
    return {std::get<std::vector<Node>>(verdict).data()};
}

}  // namespace loadlint::sqlscript
