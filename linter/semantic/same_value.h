#pragma once

#include "semantic/bindings.h"

namespace loadlint {

/// Whether two bound expressions are written alike, once their names are resolved: `YEAR(h.day)` and `year(DAY)`.
/// Where a column's table is not known, or a part is not understood, they are taken to agree.
bool may_be_same_value(const Expr& a, const Expr& b);

}  // namespace loadlint
