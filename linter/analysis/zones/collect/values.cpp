// The zones of expressions: clocks, conversions, and what hands a zone on.
#include "analysis/zones/collect/values.h"

#include <cmath>

#include "analysis/flow/constants.h"
#include "analysis/variables/uses.h"
#include "analysis/zones/collect/offsets.h"
#include "model/functions/functions.h"
#include "model/syntax/dummy.h"
#include "source/text.h"

namespace loadlint::zones {
namespace {

constexpr double hour = 3600;
constexpr double day = 24 * hour;

/// Whole hours, and the half and quarter hours that zones from Newfoundland to Australia have.
bool could_be_zone_offset(double seconds) {
    const double size = std::abs(seconds);
    return size >= hour && size <= 14 * hour && std::fmod(size, size > 3 * hour ? hour / 4 : hour) == 0;
}

/// A year or a month is the same in all zones nearly all the time.
bool keeps_day_or_hour(const Expr& format) {
    return format.kind != ExprKind::string || find_ignoring_case(format.text, "DD") != std::string_view::npos ||
           find_ignoring_case(format.text, "HH") != std::string_view::npos;
}

bool is_time_of_day(const Expr* text) {
    return text->kind == ExprKind::string && text->text.find_first_not_of("0123456789:. T") == std::string_view::npos;
}

/// Whether a statement takes next to no time, so that the clocks read before and after it agree.
bool is_instant(const Statement& statement) {
    if (const auto* assign = statement.as<Assign>()) return assign->value->query == nullptr;
    if (const auto* run = statement.as<RunQuery>()) {
        const Select* select = run->query->only_select();
        return select != nullptr && select->from.size() == 1 && is_dummy(select->from[0]);
    }
    return statement.is<Declare>() || statement.is<Return>() || statement.is<If>() || statement.is<Block>();
}

}  // namespace

Values::Values(const Routine& routine, std::string_view text, FlowBuilder& builder)
    : routine_(routine), text_(text), builder_(builder), context_(context_of(routine)) {
    for (const Statement* statement : routine.statements) {
        const auto* command = statement->as<Command>();
        if (command == nullptr || command->verb != "CREATE" || !command->object.last().starts_with('#')) continue;
        // Of a table that is made twice, it is not known which columns a statement meets.
        const auto [entry, is_new] = temporary_tables_.try_emplace(command->object.last(), command->columns);
        if (!is_new) entry->second = {};
    }
}

NodeId Values::of(const Expr& expr) {
    const DepthGuard guard(depth_);
    if (depth_ > deepest) return unknown_zone;
    switch (expr.kind) {
        case ExprKind::null:
        case ExprKind::boolean:
        case ExprKind::number:
        case ExprKind::string: return no_zone;
        case ExprKind::column:
            if (const TableRef* table = plain_table_of(expr)) return column(table->name, {expr.name.last()});
            return in(origins_of(expr)).value();
        case ExprKind::variable: return of_variable(expr);
        case ExprKind::call: return of_call(expr);
        case ExprKind::binary: return of_operation(expr);
        case ExprKind::unary: return expr.operands[0]->kind == ExprKind::number ? no_zone : unknown_zone;
        case ExprKind::cast: return of(*expr.operands[0]);
        case ExprKind::subquery: return of(*expr.query, ColumnKey::at(0));
        case ExprKind::searched_case:
        case ExprKind::simple_case: return of_any(alternatives_of(expr));
        case ExprKind::element: return of(*expr.operands[0]);
        default: return unknown_zone;
    }
}

NodeId Values::of_call(const Expr& call) {
    const List<const Expr*> operands = call.operands;
    const TimeRole role = time_role_of(call);
    switch (role) {
        case TimeRole::local_clock: return source(call, "", moment_of(call));
        case TimeRole::utc_clock: return source(call, "UTC", moment_of(call));
        case TimeRole::to_utc:
        case TimeRole::from_utc: {
            const Node converted = builder_[of(*operands[0])];
            const std::uint32_t moment = converted.kind == NodeKind::source ? converted.as<nodes::Source>().moment : 0;
            return role == TimeRole::to_utc ? source(call, "UTC", moment) : in_named_zone(call, moment);
        }
        case TimeRole::formats:
            return operands.size() == 1 || keeps_day_or_hour(*operands[1]) ? of(*operands[0]) : unknown_zone;
        case TimeRole::keeps: return of(*operands[0]);
        case TimeRole::add_seconds: return moved(*operands[0], *operands[1], 1);
        case TimeRole::picks:
        case TimeRole::picks_by_order: return of_any(operands);
        case TimeRole::maps:
        case TimeRole::decodes: return of_any(alternatives_of(call));
        case TimeRole::user_function: return builder_.add(nodes::Result{argument(call, returned, "")});
        default: return unknown_zone;
    }
}

NodeId Values::of_any(List<const Expr*> alternatives) {
    NodeId any = no_zone;
    for (const Expr* alternative : alternatives) any = builder_.join(any, of(*alternative));
    return any;
}

NodeId Values::of_operation(const Expr& operation) {
    const List<const Expr*> operands = operation.operands;
    if (operation.op == Operator::concatenate) {
        return std::ranges::all_of(operands.subspan(1), is_time_of_day) ? of(*operands[0]) : unknown_zone;
    }
    // Only Data Services adds days with `+`. In SQLScript a sum is a number.
    const bool adds_days = routine_.language == Language::data_services && operands.size() == 2 &&
                           (operation.op == Operator::add || operation.op == Operator::subtract);
    if (!adds_days || !constant_of(*operands[1], context_)) return unknown_zone;
    return moved(*operands[0], *operands[1], operation.op == Operator::add ? day : -day);
}

NodeId Values::moved(const Expr& time, const Expr& amount, double seconds_per_unit) {
    const NodeId node = of(time);
    if (!may_have_zone(node)) return node;
    const std::optional<double> constant = constant_of(amount, context_);
    if (!constant) return may_be_offset(amount, context_) ? unknown_zone : node;
    const double seconds = std::round(*constant * seconds_per_unit);
    if (!could_be_zone_offset(seconds)) return node;
    // "An hour's grace" and "the last few hours" are far more often meant than a change of zone.
    const bool is_margin = std::abs(seconds) == hour || (seconds < 0 && builder_[node].kind == NodeKind::source);
    return builder_.add(nodes::Shifted{node, static_cast<std::int32_t>(seconds), is_margin ? 1U : 0U});
}

NodeId Values::source(const Expr& call, std::string_view zone, std::uint32_t moment) {
    Node node = Node::of(nodes::Source{builder_.name(zone), builder_.name(call.name.last()), moment});
    node.span = call.span;
    return builder_.add(node);
}

NodeId Values::in_named_zone(const Expr& conversion, std::uint32_t moment) {
    if (conversion.operands.size() == 1) return source(conversion, "", moment);
    const Expr& zone = through_variables(*conversion.operands[1], context_);
    return zone.kind == ExprKind::string ? source(conversion, trim(zone.text), moment) : unknown_zone;
}

NodeId Values::zone_argument(const Expr& conversion) {
    return in_named_zone(conversion, 0);
}

NodeId Values::utc(const Expr& conversion) {
    return source(conversion, "UTC", 0);
}

std::uint32_t Values::moment_of(const Expr& clock) {
    if (clock.statement == nullptr) return 0;
    if (moments_.empty()) {
        const Statement* previous = nullptr;
        for (const Statement* statement : routine_.statements) {
            const bool is_same_moment = previous != nullptr && is_instant(*previous) && is_instant(*statement) &&
                                        (statement->parent == previous || statement->parent == previous->parent);
            moments_.push_back(is_same_moment ? moments_.back() : statement->span.begin + 1);
            previous = statement;
        }
    }
    return moments_[clock.statement->index];
}

}  // namespace loadlint::zones
