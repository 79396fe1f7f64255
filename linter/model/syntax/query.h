#pragma once

#include "model/syntax/expression.h"

namespace loadlint {

struct Relation;

enum class JoinKind : std::uint8_t { none, cross, inner, left, right, full };

/// One item of a FROM clause, or the target of a write. Joins are flat: each item says how it joins those before it.
struct TableRef {
    enum class Kind : std::uint8_t {
        /// `name`: a table, view or common table expression.
        named,
        /// `value` is the table variable.
        variable,
        /// `query`.
        subquery,
        /// `value` is the call.
        function,
    };

    Kind kind = Kind::named;
    JoinKind join = JoinKind::none;
    Span span;
    Path name;
    Identifier alias;
    /// `alias (a, b)`.
    List<Identifier> column_aliases;
    const Expr* value = nullptr;
    /// For a name, `link_tree` sets this if it means a common table expression.
    mutable const Query* query = nullptr;
    const Expr* on = nullptr;
    /// NATURAL JOIN or USING: it shares columns with the tables before it, so a name that both have is not ambiguous.
    bool shares_columns = false;

    // Set by the binder.
    mutable const Relation* relation = nullptr;
    /// Of a stored table, or a table function that is no built-in.
    mutable const ObjectUse* object = nullptr;

    /// A table or view of the database, and not something of this routine's own making.
    bool is_stored() const { return kind == Kind::named && query == nullptr; }
    /// What columns are qualified with.
    std::string_view visible_name() const {
        if (alias) return alias.text;
        return kind == Kind::variable ? value->name.last() : name.last();
    }
};

struct SelectItem {
    const Expr* value = nullptr;
    Identifier alias;

    /// Empty for an expression without an alias, and for `*`.
    std::string_view output_name() const {
        if (alias) return alias.text;
        return value->kind == ExprKind::column ? value->name.last() : std::string_view{};
    }
};

struct Select {
    Span span;
    bool is_distinct = false;
    const Expr* top = nullptr;
    List<SelectItem> items;
    List<TableRef> from;
    const Expr* where = nullptr;
    List<const Expr*> group_by;
    /// HAVING, or QUALIFY.
    const Expr* having = nullptr;
    /// Set by the binder.
    mutable const Relation* result = nullptr;
};

enum class SetOperator : std::uint8_t { none, union_all, union_distinct, intersect, except };

/// One side of a set operation: a SELECT, or a query in brackets.
struct QueryTerm {
    /// How it joins the terms before it.
    SetOperator op = SetOperator::none;
    const Select* select = nullptr;
    const Query* nested = nullptr;
};

struct CommonTable {
    Identifier name;
    List<Identifier> columns;
    const Query* query = nullptr;
};

struct Query {
    Span span;
    List<CommonTable> with;
    /// At least one.
    List<QueryTerm> terms;
    List<const Expr*> order_by;
    const Expr* limit = nullptr;
    const Expr* offset = nullptr;
    /// FOR UPDATE, FOR SHARE LOCK.
    bool locks_rows = false;
    /// FOR JSON, FOR XML: one value, whatever the rows.
    bool is_serialised = false;

    mutable const Statement* statement = nullptr;
    /// Set by the binder.
    mutable const Relation* result = nullptr;

    /// The SELECT that names the result's columns.
    const Select& first_select() const {
        return terms[0].select != nullptr ? *terms[0].select : terms[0].nested->first_select();
    }
    /// Null for a set operation.
    const Select* only_select() const {
        if (terms.size() != 1) return nullptr;
        return terms[0].select != nullptr ? terms[0].select : terms[0].nested->only_select();
    }
};

/// The tables in reach of an expression.
struct Scope {
    List<TableRef> tables;
    /// Null for the tables of an UPDATE, DELETE or MERGE.
    const Select* select = nullptr;
    const Scope* outer = nullptr;
};

}  // namespace loadlint
