#include "semantic/variable_relations.h"

namespace loadlint {

VariableRelations::VariableRelations(const Routine& routine, Relations& relations)
    : routine_(routine), relations_(relations), states_(routine.variables.size()) {}

const Relation* VariableRelations::of(const Variable& variable) const {
    const State& state = states_[variable.index];
    if (state.current != nullptr && state.generation == generation_) return state.current;
    return state.declared != nullptr || state.current == nullptr ? state.declared : relations_.unknown();
}

void VariableRelations::declare(const Variable& variable, const Relation& relation) {
    states_[variable.index].declared = &relation;
}

void VariableRelations::set(const Variable& variable, const Relation* relation) {
    State& state = states_[variable.index];
    undo_.emplace_back(&variable, state);
    state.current = relation;
    state.generation = generation_;
}

void VariableRelations::assign(const Variable& variable, const Relation& value) {
    const Relation* declared = states_[variable.index].declared;
    if (declared != nullptr) return set(variable, relations_.alike(*declared, declared->name, value.query));
    // It may be declared out of sight, as a parameter is in ABAP, and then with other names.
    const bool is_new = variable.kind == VariableKind::loop || variable.type_name ||
                        (variable.kind == VariableKind::implicit &&
                         !(routine_.has_unseen_parameters && routine_.language == Language::amdp));
    set(variable, relations_.alike(is_new ? value : *relations_.with_gap(value), variable.name.text, value.query));
}

void VariableRelations::edit(const Variable& variable) {
    const Relation* relation = of(variable);
    if (relation != nullptr && relation->query != nullptr)
        set(variable, relations_.alike(*relation, relation->name, nullptr));
}

const Relation* VariableRelations::common(const Relation* a, const Relation* b) {
    if (a == nullptr || b == nullptr) a = b = a != nullptr ? a : b;
    const auto agree = [](const Field& x, const Field& y) { return x.name == y.name && x.is_gap == y.is_gap; };
    if (!std::ranges::equal(a->fields, b->fields, agree)) return relations_.unknown();
    return a->fields.data() == b->fields.data() ? relations_.alike(*a, a->name, nullptr) : relations_.either(*a, *b);
}

void VariableRelations::Branches::end_branch() {
    ++count_;
    auto& undo = variables_.undo_;
    for (; undo.size() > start_; undo.pop_back()) {
        const auto& [variable, before] = undo.back();
        Outcomes& outcomes = assigned_[variable];
        // The log is undone from its end, so a variable's first entry here has the branch's last value.
        if (std::exchange(outcomes.last_branch, count_) != count_) {
            outcomes = {variable, variables_.common(outcomes.merged, variables_.of(*variable)), outcomes.branches + 1,
                        count_};
        }
        State& state = variables_.states_[variable->index];
        state = {state.declared, before.current, before.generation};
    }
}

void VariableRelations::Branches::merge(bool is_exhaustive) {
    for (const auto& [variable, outcomes] : assigned_) {
        const bool is_always_assigned = is_exhaustive && outcomes.branches == count_;
        variables_.set(*variable, is_always_assigned ? outcomes.merged
                                                     : variables_.common(outcomes.merged, variables_.of(*variable)));
    }
}

}  // namespace loadlint
