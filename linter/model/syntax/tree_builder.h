#pragma once

#include "model/syntax/routine.h"

namespace loadlint {

/// Makes typed trees for readers whose queries are not SQL text. Spans are those of the file that is read. A node may
/// stand at only one place in a tree.
class TreeBuilder {
public:
    explicit TreeBuilder(Arena& arena) : arena_(arena) {}

    /// A name whose letter case counts. `text` is copied.
    Identifier name(std::string_view text, Span span) const { return {arena_.keep(text), span, true}; }
    /// `qualifier` is taken not to be written in the file. It may be empty, and must last as long as the arena.
    Path path(std::string_view qualifier, const Identifier& name) const;

    Expr* node(ExprKind kind, Span span, List<const Expr*> operands = {}) const;
    const Expr* column(std::string_view qualifier, const Identifier& name) const;
    const Expr* star(Span span, std::string_view qualifier = {}) const;
    const Expr* literal(ExprKind kind, std::string_view text, Span span) const;
    /// `function` is in upper case.
    Expr* call(std::string_view function, Span span, List<const Expr*> arguments) const;
    const Expr* binary(Operator op, const Expr* left, const Expr* right) const;
    /// Null if there are no `conditions`.
    const Expr* conjunction(List<const Expr*> conditions) const;
    /// `value` itself if the type is unknown.
    const Expr* cast(const Expr* value, const DataType& type) const;

    static TableRef stored_table(const Path& name, const Identifier& alias = {});
    static TableRef common_table(const CommonTable& table, const Path& name, const Identifier& alias = {});
    static TableRef subquery(const Query* query, const Identifier& alias);
    /// A FROM item that may have any column.
    TableRef unknown_table(const Identifier& alias) const;

    Query* query(const Select& select) const;
    /// There must be at least one side.
    Query* set_operation(SetOperator op, List<const Query*> sides, Span span) const;
    /// The body of a view.
    Body body(const Query* query) const;

private:
    Arena& arena_;
};

}  // namespace loadlint
