#include "analysis/loops/exit_slice.h"

#include <algorithm>

#include "analysis/graphs/components.h"

namespace loadlint::loops {

ExitSlice::ExitSlice(const LinkedLoop& loop)
    : loop_(loop),
      steps_(loop.steps.size()),
      is_variable_in_(loop.variables.size()),
      times_tested_(loop.terms.size()),
      stores_(loop.variables.size()),
      recurrent_(loop.stores.size()),
      users_(loop.variables.size()),
      jumps_end_(loop.steps.size()) {
    for (StoreId store = 0; store < loop.stores.size(); ++store) stores_[loop.stores[store].variable].push_back(store);
    for (StepId id = 0; id < loop.steps.size(); ++id) {
        const Step& step = loop.steps[id];
        const bool leaves = step.kind == StepKind::jump && step.loop == the_head;
        if (id == the_head || leaves || step.outcome != none || !loop.reaches[id].raises.empty()) add_step(id);
    }
    for (std::size_t done = 0; !pending_.empty() || done < variables_.size();) {
        if (!pending_.empty()) {
            const StepId step = pending_.back();
            pending_.pop_back();
            follow_step(step);
            continue;
        }
        for (const StoreId id : stores_[variables_[done++]]) {
            const Store& store = loop.stores[id];
            add_step(store.step);
            add_term(store.value);
            for (const Input& input : loop.terms[store.value].inputs) users_[input.variable].push_back(id);
        }
    }
    find_recurrences();
}

bool ExitSlice::has_recurrent_store(VariableId variable) const {
    return std::ranges::any_of(stores_[variable], [&](StoreId store) { return recurrent_[store]; });
}

void ExitSlice::add_step(StepId step) {
    if (step == none || steps_[step]) return;
    steps_[step] = true;
    pending_.push_back(step);
}

void ExitSlice::follow_step(StepId id) {
    const Step& step = loop_.steps[id];
    add_step(step.guard);
    if (step.test != none) add_test(step.test);
    add_term(step.outcome);
    for (const TermId raise : loop_.reaches[id].raises) add_term(raise);
    if (step.kind != StepKind::range_head) add_jumps(id, step.end);
    // A FOR ends anyway, so its BREAK matters only if it can skip something that does.
    for (StepId outer = step.guard; outer != none && outer != the_head; outer = loop_.steps[outer].guard) {
        if (loop_.steps[outer].kind == StepKind::range_head) add_jumps(outer, id);
    }
}

void ExitSlice::add_jumps(StepId head, StepId end) {
    for (StepId inner = std::max(head + 1, jumps_end_[head]); inner < end; ++inner) {
        if (loop_.steps[inner].loop == head && loop_.steps[inner].kind == StepKind::jump) add_step(inner);
    }
    jumps_end_[head] = std::max(jumps_end_[head], end);
}

void ExitSlice::add_test(TestId id) {
    const Test& test = loop_.tests[id];
    for (const TestId part : test.parts) add_test(part);
    for (const TermId side : {test.left, test.right}) {
        if (side != none && ++times_tested_[side] == 1) add_term(side);
    }
}

void ExitSlice::add_term(TermId term) {
    if (term == none) return;
    tables_.insert(loop_.sources[term].tables.begin(), loop_.sources[term].tables.end());
    for (const Input& input : loop_.terms[term].inputs) {
        if (input.variable == the_clock || is_variable_in_[input.variable]) continue;
        is_variable_in_[input.variable] = true;
        variables_.push_back(input.variable);
    }
}

/// A store is recurrent if it lies on a cycle of variables that are assigned from each other.
void ExitSlice::find_recurrences() {
    Successors assigned_from(users_.size());
    for (VariableId variable = 0; variable < users_.size(); ++variable) {
        for (const StoreId store : users_[variable]) assigned_from[variable].push_back(loop_.stores[store].variable);
    }
    for (const Component& cycle : components_of(assigned_from)) {
        for (const VariableId variable : cycle.members) {
            for (const StoreId store : users_[variable]) {
                if (std::ranges::binary_search(cycle.members, loop_.stores[store].variable)) recurrent_[store] = true;
            }
        }
    }
}

}  // namespace loadlint::loops
