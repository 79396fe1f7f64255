#pragma once

#include <absl/functional/function_ref.h>

#include "semantic/bindings.h"

/// The NULLs that outer joins make, and the filters that remove them again.
namespace loadlint {

inline bool is_outer_join(const TableRef& table) {
    return table.join >= JoinKind::left;
}

/// The FROM item that `column` surely belongs to, or null.
const TableRef* table_of(const Expr& column);

/// The item of `from` whose outer join keeps rows in which `table`, another or the same item, has no match. Null if
/// there is none. Filters are not looked at.
const TableRef* join_that_pads(const TableRef& table, List<TableRef> from);

/// Whether `condition` cannot be true when the columns for which `is_null` holds are NULL.
bool rejects_null(const Expr& condition, absl::FunctionRef<bool(const Expr& column)> is_null);

/// The optional side of an outer join that makes the column at `position` of a bound query NULL where it has no match,
/// found through subqueries, `*`, unions and table variables. Null if there is none, or a filter may remove those rows.
const TableRef* optional_side_of(const Query& query, std::size_t position);
/// The same for a value in a select list, a SET or a MERGE.
const TableRef* optional_side_of(const Expr& value);

}  // namespace loadlint
