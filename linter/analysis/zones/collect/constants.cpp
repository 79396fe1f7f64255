#include "analysis/zones/collect/constants.h"

#include <cstdlib>
#include <string>

#include "analysis/flow/versions.h"
#include "analysis/name_words.h"
#include "model/functions/functions.h"
#include "model/syntax/walk.h"

namespace loadlint::zones {
namespace {

/// Bounds each search: a variable can be defined by itself, and twice over.
constexpr int most_lookups = 64;

std::optional<double> evaluate(const Expr& written, const RoutineContext& context, int& lookups) {
    if (++lookups > most_lookups) return std::nullopt;
    const Expr& expr = through_variables(written, context);
    if (expr.kind == ExprKind::number) return std::strtod(std::string(expr.text).c_str(), nullptr);
    if (expr.kind != ExprKind::unary && expr.kind != ExprKind::binary) return std::nullopt;
    std::optional<double> total = evaluate(*expr.operands[0], context, lookups);
    if (total && expr.op == Operator::negate) return -*total;
    for (const Expr* operand : expr.operands.subspan(1)) {
        const std::optional<double> next = evaluate(*operand, context, lookups);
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

class OffsetSearch {
public:
    explicit OffsetSearch(const RoutineContext& context) : context_(context) {}

    bool operator()(const Expr& expr) const {
        const TimeRole role = time_role_of(expr);
        if (role == TimeRole::difference || role == TimeRole::user_function) return true;
        if (expr.kind == ExprKind::string) return is_named_so(expr.text);
        if (expr.kind != ExprKind::column && expr.kind != ExprKind::variable) return false;
        if (is_named_so(expr.name.last()) || ++lookups_ > most_lookups) return true;
        if (expr.variable != nullptr) return in_any(context_.normal_flow().versions_read_by(expr));
        return expr.kind == ExprKind::column && std::ranges::any_of(origins_of(expr), [&](const auto& origin) {
                   return origin.kind == ColumnOrigin::Kind::item && any_in(origin.value, *this);
               });
    }

private:
    static bool is_named_so(std::string_view name) {
        return name_has_part(name, {"OFFSET", "ZONE", "TZ", "UTC", "GMT"});
    }

    bool in_any(const Versions& versions) const {
        return std::ranges::any_of(versions, [&](const Version* one) { return has_value(one) && in(*one); });
    }

    bool in(const Version& version) const {
        if (++lookups_ > most_lookups) return true;
        if (const Expr* value = assigned_value(version)) return any_in(value, *this);
        const Versions& earlier = context_.normal_flow().earlier(version);
        const Definition* definition = version.definition;
        if (definition == nullptr) return in_any(earlier);
        // A variable that has no value when it is passed is an output of the callee.
        if (definition->kind == DefinitionKind::argument)
            return std::ranges::none_of(earlier, has_value) || in_any(earlier);
        return any_in(definition->value, *this) || (definition->query != nullptr && any_in(*definition->query, *this));
    }

    const RoutineContext& context_;
    mutable int lookups_ = 0;
};

}  // namespace

const Expr& through_variables(const Expr& expr, const RoutineContext& context) {
    const Expr* value = &expr;
    for (int i = 0; i < most_lookups && value->variable != nullptr && value->name.parts.size() == 1; ++i) {
        const Versions versions = context.normal_flow().versions_read_by(*value);
        const Expr* assigned = versions.size() == 1 ? assigned_value(*versions[0]) : nullptr;
        if (assigned == nullptr) break;
        value = assigned;
    }
    return *value;
}

std::optional<double> constant_of(const Expr& expr, const RoutineContext& context) {
    int lookups = 0;
    return evaluate(expr, context, lookups);
}

bool may_be_offset(const Expr& amount, const RoutineContext& context) {
    return any_in(&amount, OffsetSearch(context));
}

}  // namespace loadlint::zones
