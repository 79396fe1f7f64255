#include "checks/queries/first_row.h"
#include "model/functions/functions.h"

namespace loadlint::checks {
namespace {

bool is_number(const Expr& expr, std::string_view digits) {
    return (expr.kind == ExprKind::number || expr.kind == ExprKind::string) && expr.text == digits;
}

/// The `x` of `x = 1`, `x <= 1`, `x < 2` or `x IN (1)`, either way round.
const Expr* value_kept_at_one(const Expr& test) {
    if (test.operands.size() != 2) return nullptr;
    const Expr& left = *test.operands[0];
    const Expr& right = *test.operands[1];
    if (test.kind == ExprKind::in) return !test.is_negated && is_number(right, "1") ? &left : nullptr;
    switch (test.op) {
        case Operator::equal: return is_number(right, "1") ? &left : is_number(left, "1") ? &right : nullptr;
        case Operator::less_or_equal: return is_number(right, "1") ? &left : nullptr;
        case Operator::less: return is_number(right, "2") ? &left : nullptr;
        case Operator::greater_or_equal: return is_number(left, "1") ? &right : nullptr;
        case Operator::greater: return is_number(left, "2") ? &right : nullptr;
        default: return nullptr;
    }
}

/// The select item that one of `origins` leads to.
const Expr* item_behind(ColumnOrigins origins, const RoutineQueries& queries, int& steps) {
    while (!origins.empty() && --steps > 0) {
        const ColumnOrigin origin = origins.back();
        origins.pop_back();
        if (origin.kind == ColumnOrigin::Kind::item) return origin.value;
        if (origin.kind != ColumnOrigin::Kind::table_variable) continue;
        if (const Query* query = queries.variables.query_of(*origin.table)) {
            const ColumnOrigins further = queries.columns.origins_in(*query, origin.column);
            origins.insert(origins.end(), further.begin(), further.end());
        }
    }
    return nullptr;
}

}  // namespace

const Expr* numbering_kept_at_first(const Expr& test, const RoutineQueries& queries) {
    int steps = 100;
    const Expr* value = value_kept_at_one(test);
    while (value != nullptr && value->kind == ExprKind::column)
        value = item_behind(queries.columns.origins_of(*value), queries, steps);
    const bool numbers_rows =
        value != nullptr && value->window != nullptr && calls_one_of(*value, FunctionGroup::ranks_rows);
    return numbers_rows ? value : nullptr;
}

}  // namespace loadlint::checks
