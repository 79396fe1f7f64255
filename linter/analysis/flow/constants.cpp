#include "analysis/flow/constants.h"

#include <cstdlib>
#include <string>

#include "analysis/flow/versions.h"

namespace loadlint {
namespace {

/// Bounds each search: a variable can be defined by itself, and twice over.
constexpr int most_lookups = 64;

std::optional<double> evaluate(const Expr& written, const RoutineContext& context, FlowMode mode, int& lookups) {
    if (++lookups > most_lookups) return std::nullopt;
    const Expr& expr = through_variables(written, context, mode);
    if (expr.kind == ExprKind::number) return std::strtod(std::string(expr.text).c_str(), nullptr);
    if (expr.kind != ExprKind::unary && expr.kind != ExprKind::binary) return std::nullopt;
    std::optional<double> total = evaluate(*expr.operands[0], context, mode, lookups);
    if (total && expr.op == Operator::negate) return -*total;
    for (const Expr* operand : expr.operands.subspan(1)) {
        const std::optional<double> next = evaluate(*operand, context, mode, lookups);
        if (!total || !next) return std::nullopt;
        switch (expr.op) {
            case Operator::add: *total += *next; break;
            case Operator::subtract: *total -= *next; break;
            case Operator::multiply: *total *= *next; break;
            case Operator::divide: total = *next == 0 ? std::nullopt : std::optional(*total / *next); break;
            default: return std::nullopt;
        }
    }
    return total;
}

}  // namespace

const Expr& through_variables(const Expr& expr, const RoutineContext& context, FlowMode mode) {
    const Expr* value = &expr;
    for (int i = 0; i < most_lookups && is_whole_variable(*value); ++i) {
        const Versions versions = context.data(mode).versions_read_by(*value);
        const Expr* assigned = versions.size() == 1 ? assigned_value(*versions[0]) : nullptr;
        if (assigned == nullptr) break;
        value = assigned;
    }
    return *value;
}

std::optional<double> constant_of(const Expr& expr, const RoutineContext& context, FlowMode mode) {
    int lookups = 0;
    return evaluate(expr, context, mode, lookups);
}

}  // namespace loadlint
