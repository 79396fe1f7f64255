#pragma once

#include "semantic/bindings.h"

namespace loadlint {

/// Where in its query an expression stands, as far as that changes what a name means.
struct Clause {
    enum class Kind : std::uint8_t {
        other,
        /// GROUP BY or HAVING.
        grouping,
        order_by,
        /// The ON of `joined`.
        join,
        /// The values that a MERGE inserts, which have no target row to read.
        merge_insert,
    };

    Kind kind = Kind::other;
    /// For grouping and ORDER BY: the columns that the query gives.
    const Relation* outputs = nullptr;
    const TableRef* joined = nullptr;
};

/// A word that HANA supplies itself, such as SYSDATE.
bool is_supplied_word(const Identifier& word);
/// Whether a bare name that no known table has may be an alias, a keyword, or a variable that is declared out of sight.
bool may_be_no_column(const Expr& name, const Routine& routine);

/// Finds what column names mean in one routine. The tables in reach must be bound.
class ColumnLookup {
public:
    ColumnLookup(const Routine& routine, Arena& arena);

    /// Nothing if a bare name can only be the variable of that name.
    std::optional<ColumnUse> in_scopes(const Expr& column, Clause clause);
    ColumnUse in_relation(const Identifier& name, ColumnSource source);

private:
    ColumnUse qualified(const Expr& column);
    std::optional<ColumnUse> bare(const Expr& column, Clause clause);
    /// True if a table of this scope has the column; `use` then says which.
    bool search(List<TableRef> tables, std::uint16_t distance, Clause clause, ColumnUse& use);
    const Field* find(const Relation& relation, const Identifier& name) const;
    bool may_be_alias(const Expr& column) const;
    bool may_be_path(const Expr& column) const;

    const Routine& routine_;
    Arena& arena_;
    /// A bare name may be a variable whose declaration was not seen.
    bool may_hide_variables_;
    NameIndex tables_;
    NameIndex aliases_;
    // Of the search at hand.
    std::vector<ColumnSource> having_;
    std::vector<ColumnSource> open_;
    std::vector<ColumnSource> lacking_;
};

}  // namespace loadlint
