#pragma once

#include "model/syntax/expression.h"
#include "source/text.h"

namespace loadlint::checks {

/// A call of one of the calculation engine's plan operators.
inline bool is_ce_operator(const Expr& expr) {
    return expr.kind == ExprKind::call && expr.name.parts.size() == 1 && expr.name.last().starts_with("CE_") &&
           is_one_of(expr.name.last().substr(3),
                     {"AGGREGATION", "CALC_VIEW", "COLUMN_TABLE", "COMM2R", "CONVERSION", "FULL_OUTER_JOIN", "JOIN",
                      "JOIN_VIEW", "LEFT_OUTER_JOIN", "MERGE", "OLAP_VIEW", "PARTITION", "PROJECTION",
                      "RIGHT_OUTER_JOIN", "UNION_ALL", "VERTICAL_UNION"});
}

}  // namespace loadlint::checks
