#include "analysis/reruns/outlines.h"

#include "analysis/flow/built_ins.h"
#include "model/data_services.h"
#include "model/functions/functions.h"

namespace loadlint::reruns {
namespace {

bool stands_alone(const Expr& call) {
    return call.parent == nullptr && call.statement->is<Call>();
}

bool is_under_condition(const Statement& statement) {
    for (const Statement* outer = statement.parent; outer != nullptr; outer = outer->parent) {
        if (!outer->is<Block>()) return true;
    }
    return false;
}

void add_call(const Expr& call, const TextValues& values, std::vector<Action>& actions) {
    const auto argument = [&](std::size_t at) { return values.of(*call.operands[at]); };
    if (call.name.parts.size() > 1) {
        actions.push_back({ActionKind::stored_routine, call.span, std::string(call.name.qualifier())});
    } else if (call.calls("SQL") && call.operands.size() == 2) {
        actions.push_back({ActionKind::sql, call.span, argument(0), {argument(1)}});
    } else if (call.calls("TRUNCATE_TABLE") && call.operands.size() == 2) {
        actions.push_back({ActionKind::sql, call.span, argument(0), {"TRUNCATE " + argument(1)}});
    } else if (built_in(call, Language::data_services) == BuiltIn::none) {
        Action action{stands_alone(call) ? ActionKind::call : ActionKind::inner_call, call.span,
                      std::string(call.name.last())};
        for (std::size_t at = 0; at < call.operands.size(); ++at) action.texts.push_back(argument(at));
        actions.push_back(std::move(action));
    }
}

std::vector<Action> actions_of(const Routine& routine) {
    std::vector<Action> actions;
    TextValues values;
    for (const Statement* statement : routine.statements) {
        if (statement->is<Unknown>()) actions.push_back({ActionKind::unknown, statement->span});
        // A statement's own expressions come before those of the statements nested in it.
        for (const Expr* expr : routine.expressions_in(*statement)) {
            if (expr->statement != statement) break;
            if (expr->kind == ExprKind::call) add_call(*expr, values, actions);
        }
        const auto* assign = statement->as<Assign>();
        const Variable* target = assign != nullptr ? assign->targets[0]->variable : nullptr;
        if (target == nullptr ||
            !(target->type.family == TypeFamily::text || target->type.family == TypeFamily::unknown))
            continue;
        const std::string name(target->name.text);
        const Pattern& value = values.assign(name, values.of(*assign->value), is_under_condition(*statement));
        if (target->kind == VariableKind::global)
            actions.push_back({ActionKind::assignment, statement->span, name, {value}});
    }
    return actions;
}

}  // namespace

void collect_outlines(const FileModel& file, Facts& facts) {
    for (const Routine& routine : file.routines) {
        if (routine.language != Language::data_services) continue;
        facts.add(Outline{routine.name, file.at(routine.name_span), ds::last_of_path(routine.title), routine.kind,
                          actions_of(routine)});
    }
}

}  // namespace loadlint::reruns
