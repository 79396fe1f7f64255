#pragma once

#include "analysis/columns/column_origins.h"
#include "analysis/columns/table_variables.h"

namespace loadlint::checks {

/// What the rules on queries know of one routine.
struct RoutineQueries {
    explicit RoutineQueries(const Routine& routine) : columns(routine), variables(routine) {}

    ColumnResolver columns;
    TableVariables variables;
};

/// If `test` keeps only the first row of each partition, as `rn = 1` does: the ROW_NUMBER, RANK or DENSE_RANK that
/// numbered the rows, found through subqueries and table variables. Otherwise null.
const Expr* numbering_kept_at_first(const Expr& test, const RoutineQueries& queries);

}  // namespace loadlint::checks
