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

/// The expression that computes a column, through subqueries, `*` and table variables.
const Expr* computation_of(const Expr* value) {
    while (value != nullptr && value->kind == ExprKind::column) {
        const TableRef* table = value->column != nullptr ? value->column->source.table : nullptr;
        const Query* query = table != nullptr ? table->relation->query : nullptr;
        const Field* field = field_of(*value);
        // A variable's declared columns do not say what was assigned to them.
        if (table != nullptr && table->kind == TableRef::Kind::variable)
            field = query != nullptr ? query->result->find(value->name.last()) : nullptr;
        while (field != nullptr && field->value == nullptr) {
            const Relation* first_side = field->query != nullptr ? field->query->first_select().result : nullptr;
            const bool is_placed =
                first_side != nullptr && !first_side->has_gap && field->position < first_side->fields.size();
            field = is_placed ? &first_side->fields[field->position] : field->under;
        }
        value = field != nullptr ? field->value : nullptr;
    }
    return value;
}

}  // namespace

const Expr* numbering_kept_at_first(const Expr& test) {
    const Expr* value = computation_of(value_kept_at_one(test));
    const bool numbers_rows =
        value != nullptr && value->window != nullptr && calls_one_of(*value, FunctionGroup::ranks_rows);
    return numbers_rows ? value : nullptr;
}

}  // namespace loadlint::checks
