#pragma once

#include "semantic/bindings.h"

namespace loadlint::checks {

/// If `test` keeps only the first row of each partition, as `rn = 1` does: the ROW_NUMBER, RANK or DENSE_RANK that
/// numbered the rows, found through subqueries and table variables. Otherwise null.
const Expr* numbering_kept_at_first(const Expr& test);

}  // namespace loadlint::checks
