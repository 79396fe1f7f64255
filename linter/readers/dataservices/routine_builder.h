#pragma once

#include <vector>

#include "readers/dataservices/repository.h"
#include "source/embedded_text.h"

namespace loadlint::dataservices {

using Exprs = std::vector<const Expr*>;
using Statements = std::vector<const Statement*>;

/// Makes the nodes of one routine, so that XML and script text lower to the same tree.
class RoutineBuilder {
public:
    RoutineBuilder(Repository& owner, RoutineKind kind, std::string_view name, Span name_span);

    /// `mode` is the export's word: LOCAL, GLOBAL, IN, OUT or INOUT.
    void declare(std::string_view name, Span span, std::string_view mode, DataType type);
    /// Hands the routine to the repository.
    void finish(const Statements& body, Span span);

    Expr* node(ExprKind kind, Span span, const Exprs& operands = {});
    Expr* number(std::string_view text, Span span);
    /// A substitution parameter is opaque, since a launch can override it.
    Expr* variable(std::string_view name, Span span);
    /// A string with `[expression]` or `{expression}` in it becomes a concatenation that starts with a string.
    Expr* string(const EmbeddedText& value, Span span);
    Expr* operation(Operator op, Span span, Exprs operands);
    /// `datastore` is that of a stored routine, and otherwise empty.
    Expr* call(std::string_view datastore, std::string_view name, Span span, const Exprs& arguments);

    template <class Kind>
    const Statement* statement(Kind kind, Span span) {
        return arena().make(Statement{span, kind});
    }
    const Statement* assignment(const Expr* target, const Expr* value, Span span);
    const Statement* call_statement(const Expr* call, Span span);
    const Statement* choice(const Expr* condition, const Statements& then, const Statements& otherwise, Span span);
    const Statement* loop(const Expr* condition, Span head, const Statements& body, Span span);
    const Statement* handler(const Exprs& codes, Span head, const Statements& action, Span span);
    /// A try has its handlers first.
    const Statement* block(const Statements& body, Span span);
    /// Also tells the user that `what` was not checked.
    const Statement* unknown(const std::string& what, Span span);

    Repository& repository;
    Routine routine;

private:
    Arena& arena() { return repository.file.arena; }
    Identifier identifier(std::string_view name, Span span);
    Expr* plain_string(std::string_view text, Span span);
    const Expr* inserted(const EmbeddedText& value, Span inside);

    std::vector<const Variable*> parameters_;
    std::vector<const Variable*> globals_;
    Statements declarations_;
    std::vector<Identifier> used_variables_;
    bool is_in_string_ = false;
};

}  // namespace loadlint::dataservices
