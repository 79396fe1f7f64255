#include "analysis/effects/outputs.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "analysis/effects/built_ins.h"
#include "analysis/flow/definitions.h"
#include "analysis/flow/failures.h"

namespace loadlint {
namespace {

/// Each trace may walk the whole routine, so outputs past this many are taken to depend on all of it.
constexpr std::size_t most_traced_outputs = 16;
/// That takes a list of all that the routine uses, so of outputs past this many nothing is known.
constexpr std::size_t most_described_outputs = 128;

/// The statements of a routine, sorted by what they do to its values.
struct ValueMap {
    std::vector<std::vector<Definition>> by_variable;
    std::vector<const Statement*> jumps;
    std::vector<const Statement*> returns;
    std::vector<const Statement*> raises;
    /// Some handler lets the routine go on or return.
    bool hides_errors = false;

    explicit ValueMap(const Routine& routine) : by_variable(definitions_by_variable(routine)) {
        for (const Statement* statement : routine.statements) {
            const auto* leave = statement->as<Return>();
            if (leave != nullptr || statement->is<Break>() || statement->is<Continue>()) jumps.push_back(statement);
            if (leave != nullptr && leave->value != nullptr) returns.push_back(statement);
            if (statement->is<Raise>() && handler_around(*statement) == nullptr) raises.push_back(statement);
            hides_errors |= statement->is<Handler>() &&
                            std::ranges::none_of(routine.statements_in(*statement), &Statement::is<Raise>);
        }
    }
};

/// Follows one value back through assignments and the conditions that they lie under.
class OriginTracer {
public:
    OriginTracer(const Routine& routine, const ValueMap& map, DirectEffects& direct)
        : routine_(routine), map_(map), direct_(direct), is_followed_(routine.variables.size()) {}

    void add_assignments(const Variable& variable) {
        for (const Definition& definition : map_.by_variable[variable.index]) {
            pending_.add(definition, routine_);
            add_conditions_over(*definition.statement);
            origin_.influences.unnamed_data |= definition.kind == DefinitionKind::dynamic;
        }
        origin_.influences.success |= map_.hides_errors && map_.by_variable[variable.index].size() > 1;
    }

    void add_returns() {
        for (const Statement* statement : map_.returns) pending_.add(statement->as<Return>()->value);
        origin_.influences.success |= map_.hides_errors && map_.returns.size() > 1;
    }

    void add_conditions_over(const Statement& statement) {
        for (const Statement* outer = statement.parent; outer != nullptr && seen_.insert(outer).second;
             outer = outer->parent) {
            if (const auto* loop = outer->as<Loop>()) pending_.add(*loop);
            if (const auto* choice = outer->as<If>()) {
                for (const Branch& branch : choice->branches) pending_.add(branch.condition);
            }
        }
    }

    Origin finish() {
        for (const Statement* jump : map_.jumps) add_conditions_over(*jump);
        while (!pending_.expressions.empty()) {
            const Expr& expr = *pending_.expressions.back();
            pending_.expressions.pop_back();
            follow(expr);
        }
        for (const TableRef* table : pending_.tables) origin_.reads.push_back(direct_.add_read(table->name));
        for (std::vector<std::uint32_t>* places : {&origin_.reads, &origin_.calls}) {
            std::ranges::sort(*places);
            places->erase(std::unique(places->begin(), places->end()), places->end());
        }
        origin_.influences.chance |= routine_.has_unknown_statements;
        return std::move(origin_);
    }

private:
    void follow(const Expr& expr) {
        origin_.influences |= influences_of(expr, routine_.language);
        if (expr.kind == ExprKind::call && built_in(expr, routine_.language) == BuiltIn::none) {
            origin_.calls.push_back(direct_.add_call(expr.name));
        }
        if (expr.variable == nullptr || is_followed_[expr.variable->index]) return;
        const Variable& variable = *expr.variable;
        is_followed_[variable.index] = true;
        if (variable.kind == VariableKind::global) origin_.globals.emplace_back(variable.name.text);
        const auto parameter = std::ranges::find(routine_.parameters, &variable);
        if (parameter != routine_.parameters.end() &&
            (variable.kind == VariableKind::in || variable.kind == VariableKind::inout)) {
            origin_.parameters.push_back(static_cast<std::uint32_t>(parameter - routine_.parameters.begin()));
        }
        add_assignments(variable);
    }

    const Routine& routine_;
    const ValueMap& map_;
    DirectEffects& direct_;
    Ingredients pending_;
    std::vector<bool> is_followed_;
    std::set<const Statement*> seen_;
    Origin origin_;
};

Origin all_of_routine(const Routine& routine, const DirectEffects& direct) {
    const auto places = [](std::size_t count) {
        std::vector<std::uint32_t> all(count);
        std::iota(all.begin(), all.end(), 0);
        return all;
    };
    Origin origin{places(direct.effects.reads.size()), places(direct.effects.calls.size())};
    for (std::uint32_t place = 0; place < routine.parameters.size(); ++place) {
        if (routine.parameters[place]->kind != VariableKind::out) origin.parameters.push_back(place);
    }
    for (const Variable* variable : routine.variables) {
        if (variable->kind == VariableKind::global) origin.globals.emplace_back(variable->name.text);
    }
    for (const Expr* expr : routine.expressions) origin.influences |= influences_of(*expr, routine.language);
    origin.influences.unnamed_data |= direct.effects.has_unknown_reads;
    origin.influences.chance |= routine.has_unknown_statements;
    return origin;
}

OutputKind kind_of_output(const Variable& variable) {
    if (variable.kind == VariableKind::global) return OutputKind::global;
    return variable.kind == VariableKind::result ? OutputKind::result : OutputKind::parameter;
}

}  // namespace

std::vector<Output> outputs_of(const Routine& routine, DirectEffects& direct) {
    std::vector<Output> outputs;
    // Most routines need neither of these.
    std::optional<ValueMap> known_map;
    std::optional<Origin> known_whole;
    const auto map = [&]() -> const ValueMap& { return known_map ? *known_map : known_map.emplace(routine); };
    const auto whole = [&] {
        return known_whole ? *known_whole : known_whole.emplace(all_of_routine(routine, direct));
    };
    const auto traced = [&](const auto& start) {
        if (outputs.size() >= most_traced_outputs) return whole();
        OriginTracer tracer(routine, map(), direct);
        start(tracer);
        return tracer.finish();
    };

    for (const Variable* variable : routine.variables) {
        if (!variable->is_output() && variable->kind != VariableKind::global) continue;
        const bool is_table = variable->is_output() && variable->type.family == TypeFamily::table;
        if (!is_table && map().by_variable[variable->index].empty() && !routine.has_unknown_statements) continue;
        Origin origin{.influences = {.chance = true}};
        if (outputs.size() < most_described_outputs)
            origin = is_table ? whole() : traced([&](OriginTracer& tracer) { tracer.add_assignments(*variable); });
        outputs.push_back({kind_of_output(*variable), std::string(variable->name.text), std::move(origin)});
    }
    if (routine.kind == RoutineKind::view || routine.kind == RoutineKind::table_function) {
        outputs.push_back({OutputKind::result, "", whole()});
    } else if (routine.kind == RoutineKind::scalar_function && !map().returns.empty()) {
        outputs.push_back({OutputKind::result, "", traced([](OriginTracer& tracer) { tracer.add_returns(); })});
    }
    if (direct.conduct.may_raise && !map().raises.empty()) {
        outputs.push_back({OutputKind::raise, "", traced([&](OriginTracer& tracer) {
                               for (const Statement* raise : map().raises) tracer.add_conditions_over(*raise);
                           })});
    }
    return outputs;
}

}  // namespace loadlint
