#pragma once

#include <unordered_map>

#include "analysis/effects/project_effects.h"
#include "analysis/graphs/components.h"
#include "analysis/interner.h"

namespace loadlint {

/// The union of `direct(routine, next)` over `root` and all that it leads to; `direct` fills `next` with what one
/// routine leads to. The answer for each of them is kept in `known`, so that none is looked at twice.
template <class Value, class Direct>
const Value& fold_over_calls(const RoutineSummary& root, std::unordered_map<const RoutineSummary*, Value>& known,
                             const Direct& direct) {
    if (const auto entry = known.find(&root); entry != known.end()) return entry->second;

    Interner<const RoutineSummary*> found;
    found.id_of(&root);
    std::vector<Value> values;
    Successors callees;
    while (values.size() < found.size()) {
        ProjectEffects::Routines next;
        Value& value = values.emplace_back(direct(*found.values[values.size()], next));
        callees.emplace_back();
        for (const RoutineSummary* callee : next) {
            if (const auto entry = known.find(callee); entry != known.end()) {
                value |= entry->second;
            } else {
                callees.back().push_back(found.id_of(callee));
            }
        }
    }

    // Callees first. Routines that call each other share one value.
    const std::vector<Component> components = components_of(callees);
    for (auto component = components.rbegin(); component != components.rend(); ++component) {
        Value shared;
        for (const std::uint32_t member : component->members) {
            shared |= values[member];
            for (const std::uint32_t callee : callees[member]) shared |= values[callee];
        }
        for (const std::uint32_t member : component->members) known[found.values[member]] = values[member] = shared;
    }
    return known[&root];
}

}  // namespace loadlint
