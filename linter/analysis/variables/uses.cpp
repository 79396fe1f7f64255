#include "analysis/variables/uses.h"

#include <algorithm>

#include "model/functions/functions.h"
#include "model/syntax/dummy.h"

namespace loadlint {

const Variable* plain_variable(const Expr& expr) {
    if (expr.variable == nullptr || expr.name.parts.size() != 1) return nullptr;
    for (const Scope* scope = expr.scope; expr.kind == ExprKind::column && scope != nullptr; scope = scope->outer) {
        if (!std::ranges::all_of(scope->tables, is_dummy)) return nullptr;
    }
    return expr.variable;
}

bool shows_all_uses(const Routine& routine) {
    return !routine.has_unknown_statements && routine.kind != RoutineKind::library &&
           routine.kind != RoutineKind::script;
}

bool is_seen_outside(const Variable& variable, const Routine& routine) {
    return variable.is_output() || variable.kind == VariableKind::global ||
           (variable.kind == VariableKind::implicit && routine.has_unseen_parameters);
}

std::optional<std::uint32_t> place_among_parameters(const Variable& variable, const Routine& routine) {
    const auto found = std::ranges::lower_bound(routine.parameters, variable.index, {}, &Variable::index);
    if (found == routine.parameters.end() || *found != &variable) return std::nullopt;
    return static_cast<std::uint32_t>(found - routine.parameters.begin());
}

bool is_literal(const Expr& expr) {
    const ExprKind kind = expr.op == Operator::negate ? expr.operands[0]->kind : expr.kind;
    return kind == ExprKind::null || kind == ExprKind::boolean || kind == ExprKind::number || kind == ExprKind::string;
}

std::vector<const Expr*> alternatives_of(const Expr& expr) {
    const TimeRole role = time_role_of(expr);
    if (role == TimeRole::picks) return {expr.operands.begin(), expr.operands.end()};
    const bool has_subject = expr.kind == ExprKind::simple_case || role == TimeRole::maps;
    if (!has_subject && expr.kind != ExprKind::searched_case && role != TimeRole::decodes) return {};
    std::vector<const Expr*> results;
    for (std::size_t pair = has_subject ? 1 : 0; pair < expr.operands.size(); pair += 2) {
        results.push_back(expr.operands[std::min(pair + 1, expr.operands.size() - 1)]);
    }
    return results;
}

}  // namespace loadlint
