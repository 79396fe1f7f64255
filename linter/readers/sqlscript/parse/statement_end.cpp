#include "readers/sqlscript/parse/statement_end.h"

#include <algorithm>

#include "readers/sqlscript/parse/lines.h"
#include "source/text.h"

namespace loadlint::sqlscript {
namespace {

/// Walks one statement, and knows as much of what it has passed as it takes to tell its words from a new statement's.
class StatementWalk {
public:
    StatementWalk(List<Token> tokens, std::string_view folded) : tokens_(tokens), text_(folded) {}

    std::size_t length() {
        const std::size_t first_end = earliest_end();
        const bool lists_verbs = code(0) == Tok::DROP_ || (code(0) == Tok::CREATE_ && word(1) == "AUDIT");
        int depth = 0;
        for (at_ = 0; at_ + 1 < tokens_.size(); ++at_) {
            const Tok current = tokens_[at_].code;
            depth += depth_change(current);
            if (depth != 0) continue;
            if (current < Tok::before_keywords) {
                const bool may_assign = is_among<Tok::equal, Tok::assign, Tok::open>(tokens_[at_ + 1].code);
                if (may_assign && is_among<Tok::name, Tok::variable>(current) && at_ >= first_end &&
                    starts_assignment())
                    break;
                continue;
            }
            // The commonest keywords are of no interest here.
            if (is_among<Tok::AS_, Tok::AND_, Tok::OR_, Tok::ON_, Tok::JOIN_, Tok::WHERE_, Tok::WHEN_, Tok::THEN_,
                         Tok::IN_>(current))
                continue;
            if (at_ >= first_end && starts_statement()) break;
            // A SELECT or an INSERT among privileges starts no query.
            if (at_ >= first_end || !lists_verbs) pass();
        }
        return at_;
    }

private:
    const Token& token(std::ptrdiff_t ahead) const {
        return tokens_[std::min(static_cast<std::size_t>(static_cast<std::ptrdiff_t>(at_) + ahead),
                                tokens_.size() - 1)];
    }
    Tok code(std::ptrdiff_t ahead) const { return ahead == 0 ? tokens_[at_].code : token(ahead).code; }
    std::string_view word(std::ptrdiff_t ahead) const { return token(ahead).span.in(text_); }
    bool is_last(std::ptrdiff_t ahead) const { return is_among<Tok::semicolon, Tok::end_of_input>(code(ahead + 1)); }
    bool starts_line(std::ptrdiff_t ahead = 0) const {
        const Span gap{token(ahead - 1).span.end, token(ahead).span.begin};
        return has_line_break(gap.in(text_));
    }
    bool follows_blank_line() const { return has_blank_line(Span{token(-1).span.end, token(0).span.begin}.in(text_)); }
    /// It has been masked with stars.
    bool follows_password() const { return at_ > 1 && code(-1) == Tok::star && code(-2) == Tok::star; }
    /// Then words that could be an action of an ALTER are a statement of their own.
    bool stands_apart() const { return follows_password() || follows_blank_line(); }
    /// The grammar takes the rest of such a statement as it comes.
    bool is_passed_over() const { return is_among<Tok::CREATE_, Tok::ALTER_, Tok::DROP_>(tokens_[0].code); }
    bool is_object(std::ptrdiff_t ahead) const {
        const Keyword* keyword = keyword_of(code(ahead));
        return is_name(code(ahead)) || code(ahead) == Tok::variable ||
               (keyword != nullptr && keyword->role == Role::soft);
    }
    bool is_noun(std::ptrdiff_t ahead) const {
        return is_one_of(word(ahead), {"TABLE", "VIEW", "PROCEDURE", "FUNCTION", "TRIGGER", "LIBRARY", "TYPE", "INDEX",
                                       "SEQUENCE", "SYNONYM", "SCHEMA", "USER", "ROLE"});
    }

    /// Privileges, audited actions and the action of an ALTER are the verbs of statements.
    std::size_t earliest_end() const {
        const auto past = [&](std::string_view last) {
            const auto found = std::ranges::find(tokens_, last, [&](const Token& one) { return one.span.in(text_); });
            return static_cast<std::size_t>(found - tokens_.begin()) + 2;
        };
        switch (code(0)) {
            case Tok::ALTER_: return 4;
            case Tok::END_: return is_among<Tok::IF_, Tok::FOR_, Tok::WHILE_>(code(1)) ? 2 : 1;
            case Tok::CREATE_: return word(1) == "AUDIT" ? past("LEVEL") : 3;
            case Tok::DECLARE_:
            case Tok::SET_: return 3;
            case Tok::DROP_: return word(0) == "GRANT" ? past("TO") : word(0) == "REVOKE" ? past("FROM") : 2;
            default: return 1;
        }
    }

    void pass() {
        switch (code(0)) {
            case Tok::CASE_: ++open_cases_; break;
            case Tok::END_: open_cases_ = std::max(open_cases_ - 1, 0); break;
            case Tok::SET_: has_settings_ = has_settings_ || at_ > 0; break;
            case Tok::INSERT_:
            case Tok::UPSERT_: awaits_query_ = true; break;
            case Tok::REPLACE_: awaits_query_ = awaits_query_ || at_ == 0 || code(-1) == Tok::FOR_; break;
            case Tok::WITH_: awaits_query_ = awaits_query_ || starts_common_table(); break;
            case Tok::VALUES_: awaits_query_ = false; break;
            case Tok::SELECT_:
                awaits_query_ = false;
                has_query_ = true;
                is_in_select_list_ = at_ == 0 || code(-1) != Tok::FOR_;
                break;
            case Tok::FROM_: is_in_select_list_ = false; break;
            default: break;
        }
    }

    /// `WITH a AS`, `WITH a (b, c) AS`.
    bool starts_common_table() const {
        std::ptrdiff_t ahead = word(1) == "RECURSIVE" ? 3 : 2;
        if (code(ahead) != Tok::open) return code(ahead) == Tok::AS_;
        do {
            ++ahead;
        } while (is_word(code(ahead)) || code(ahead) == Tok::comma);
        return code(ahead) == Tok::close && code(ahead + 1) == Tok::AS_;
    }

    /// The token before is one that no statement ends with. ON is not among them: `AUTO MERGE ON`.
    bool must_go_on() const {
        const Tok before = code(-1);
        if (follows_password()) return false;
        if (before < Tok::before_keywords) {
            return !is_among<Tok::name, Tok::path, Tok::variable, Tok::string, Tok::number, Tok::close,
                             Tok::close_square, Tok::placeholder, Tok::system_value>(before);
        }
        const Keyword* keyword = keyword_of(before);
        if (keyword != nullptr && keyword->role == Role::clause)
            return !is_among<Tok::END_, Tok::NULL_, Tok::ON_>(before);
        return is_among<Tok::BY_, Tok::TO_, Tok::OF_, Tok::DISTINCT_, Tok::EXCEPT_, Tok::INTERSECT_, Tok::RETURN_,
                        Tok::DEFAULT_>(before) ||
               (before == Tok::ALL_ && at_ > 1 && is_among<Tok::UNION_, Tok::EXCEPT_, Tok::INTERSECT_>(code(-2)));
    }

    /// At a keyword.
    bool starts_statement() const {
        // An option of IMPORT.
        if (code(0) == Tok::DROP_ && word(0) == "RENAME" && tokens_[0].span.in(text_) == "IMPORT") return false;
        if (has_plain_start()) return !must_go_on() && (!is_in_select_list_ || starts_line());
        return has_likely_start() && !is_in_select_list_ && code(-1) != Tok::ON_ && !must_go_on() && starts_line();
    }

    bool starts_assignment() const {
        const bool edits_table =
            code(0) == Tok::variable && code(1) == Tok::open &&
            (word(0).ends_with(".INSERT") || word(0).ends_with(".UPDATE") || word(0).ends_with(".DELETE"));
        if (!edits_table && (code(0) != Tok::name || !is_among<Tok::equal, Tok::assign>(code(1)))) return false;
        if (is_passed_over() && !has_query_ && open_cases_ == 0 && code(-1) != Tok::SET_ && follows_blank_line())
            return !must_go_on();
        // `DECLARE a b = 1` has a type there.
        return code(-1) < Tok::before_keywords && !must_go_on() && !has_settings_ && open_cases_ == 0 &&
               !is_in_select_list_ && !is_among<Tok::DECLARE_, Tok::PUBLIC_>(tokens_[0].code) && starts_line();
    }

    /// Words that start a statement wherever they stand in their line.
    bool has_plain_start() const {
        switch (code(0)) {
            case Tok::CREATE_:
                if (code(1) == Tok::OR_) return code(2) == Tok::REPLACE_;
                // `ALTER SYSTEM ... CREATE NEW KEY` is one statement.
                if (tokens_[0].code == Tok::ALTER_ && tokens_[1].code != Tok::TABLE_ && code(1) != Tok::COLUMN_ &&
                    !is_noun(1) && !is_noun(2) && !stands_apart())
                    return false;
                return is_object(1) && is_word(code(2));
            case Tok::ALTER_: return (is_noun(1) || word(1) == "SYSTEM") && is_word(code(2));
            case Tok::DROP_: return is_one_of(word(0), {"DROP", "RENAME", "LOCK"}) && is_noun(1) && is_word(code(2));
            case Tok::INSERT_: return code(1) == Tok::INTO_;
            case Tok::DELETE_: return code(1) == Tok::FROM_;
            case Tok::TRUNCATE_: return code(1) == Tok::TABLE_;
            case Tok::MERGE_: return code(1) == Tok::INTO_ || (word(1) == "DELTA" && code(2) == Tok::OF_);
            case Tok::UPDATE_:
                return is_object(1) && (code(2) == Tok::SET_ || (is_object(2) && code(3) == Tok::SET_) ||
                                        (code(2) == Tok::AS_ && code(4) == Tok::SET_));
            case Tok::UPSERT_: return names_target_of_rows();
            case Tok::CALL_:
                return is_name(code(1)) && (code(2) == Tok::open || is_last(1)) &&
                       (word(-1) != "ASYNC" || starts_line());
            case Tok::SELECT_: return !awaits_query_;
            case Tok::WITH_: return !awaits_query_ && starts_common_table();
            case Tok::DO_: return code(1) == Tok::BEGIN_;
            case Tok::EXECUTE_: return code(1) == Tok::IMMEDIATE_;
            case Tok::ELSE_:
            case Tok::ELSEIF_: return open_cases_ == 0 && !is_in_select_list_;
            case Tok::END_:
                return open_cases_ == 0 &&
                       (is_last(0) || is_among<Tok::IF_, Tok::FOR_, Tok::WHILE_, Tok::LOOP_>(code(1)) ||
                        (!is_in_select_list_ && starts_line() && starts_line(1)));
            default: return false;
        }
    }

    /// Words that do so at the start of a line.
    bool has_likely_start() const {
        switch (code(0)) {
            case Tok::DECLARE_:
            case Tok::BEGIN_:
            case Tok::WHILE_:
            case Tok::EXEC_:
            case Tok::RESIGNAL_: return true;
            case Tok::RETURN_: return open_cases_ == 0;
            case Tok::IF_: return !is_noun(-1);
            case Tok::FOR_: return code(1) == Tok::name && is_among<Tok::IN_, Tok::AS_>(code(2));
            case Tok::COMMIT_:
            case Tok::ROLLBACK_: return is_last(0) || is_among<Tok::WORK_, Tok::TO_>(code(1)) || starts_line(1);
            case Tok::BREAK_:
            case Tok::CONTINUE_: return is_last(0);
            case Tok::CALL_:
            case Tok::UPSERT_:
            case Tok::UPDATE_:
            case Tok::SIGNAL_: return is_name(code(1)) || code(1) == Tok::SQL_ERROR_CODE_;
            case Tok::REPLACE_: return names_target_of_rows();
            case Tok::OPEN_:
            case Tok::CLOSE_: return is_object(1) && (is_last(1) || code(2) == Tok::open);
            case Tok::FETCH_: return is_object(1) && code(2) == Tok::INTO_;
            case Tok::COMMENT_: return code(1) == Tok::ON_;
            case Tok::SET_: return sets_session();
            case Tok::DROP_:
                if (is_one_of(word(0), {"IMPORT", "EXPORT"}))
                    return is_among<Tok::FROM_, Tok::INTO_, Tok::path, Tok::qualified_star>(code(1));
                // These can also be actions of an ALTER.
                return is_one_of(word(0), {"GRANT", "REVOKE", "DROP", "RENAME"}) && is_word(code(1)) &&
                       (tokens_[0].code != Tok::ALTER_ || (tokens_[1].code == Tok::TABLE_ && word(0) != "DROP") ||
                        (word(0) != "DROP" && stands_apart()));
            default: return false;
        }
    }

    /// `UPSERT t VALUES`, `REPLACE t SELECT`.
    bool names_target_of_rows() const { return is_name(code(1)) && is_among<Tok::VALUES_, Tok::SELECT_>(code(2)); }

    bool sets_session() const {
        if (is_one_of(word(1), {"SCHEMA", "TRANSACTION"})) return is_word(code(2));
        // Users, workload classes and the system are given settings in the same words.
        const std::string_view noun = tokens_[1].span.in(text_);
        const bool may_take_settings = is_among<Tok::CREATE_, Tok::ALTER_>(tokens_[0].code) &&
                                       !is_one_of(noun, {"TABLE", "COLUMN", "ROW", "GLOBAL", "LOCAL", "VIEW", "OR",
                                                         "INDEX", "UNIQUE", "SEQUENCE", "SYNONYM", "SCHEMA", "AUDIT"});
        return code(1) == Tok::string && code(2) == Tok::equal && (!may_take_settings || follows_password());
    }

    List<Token> tokens_;
    std::string_view text_;
    std::size_t at_ = 0;
    int open_cases_ = 0;
    /// After INSERT or WITH, a SELECT belongs to the statement.
    bool awaits_query_ = false;
    bool has_query_ = false;
    /// There a verb can be a column or an alias.
    bool is_in_select_list_ = false;
    /// After SET, `a = 1` belongs to the statement.
    bool has_settings_ = false;
};

}  // namespace

std::size_t statement_length(List<Token> tokens, std::string_view folded) {
    return StatementWalk(tokens, folded).length();
}

}  // namespace loadlint::sqlscript
