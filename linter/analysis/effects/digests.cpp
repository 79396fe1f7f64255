#include "analysis/effects/digests.h"

#include "analysis/graphs/components.h"
#include "analysis/interner.h"

namespace loadlint {

Digest& Digest::operator|=(const Digest& other) {
    conduct |= other.conduct;
    writes |= other.writes;
    has_unknown_writes |= other.has_unknown_writes;
    raises |= other.raises;
    assigns_globals |= other.assigns_globals;
    if (other.unresolved && (!unresolved || *other.unresolved < *unresolved)) unresolved = other.unresolved;
    return *this;
}

Digest Digests::direct(const Effects& effects, const ObjectName& owner, ProjectEffects::Routines& next) const {
    std::set<Unresolved> unresolved;
    next = effects_.next_of(effects, owner, unresolved);
    Digest digest{.writes = !effects.writes.empty(), .has_unknown_writes = effects.has_unknown_writes};
    if (!unresolved.empty()) digest.unresolved = *unresolved.begin();
    return digest;
}

Digest Digests::of(const Effects& effects, const ObjectName& owner) {
    ProjectEffects::Routines next;
    Digest digest = direct(effects, owner, next);
    for (const RoutineSummary* routine : next) digest |= of(*routine);
    return digest;
}

const Digest& Digests::of(const RoutineSummary& routine) {
    if (const auto known = known_.find(&routine); known != known_.end()) return known->second;

    Interner<const RoutineSummary*> found;
    found.id_of(&routine);
    std::vector<Digest> digests;
    Successors callees;
    for (ProjectEffects::Routines next; digests.size() < found.size();) {
        const RoutineSummary& caller = *found.values[digests.size()];
        Digest& digest = digests.emplace_back(direct(caller.effects, caller.name, next));
        digest.conduct = caller.conduct;
        for (const Output& output : caller.outputs) {
            digest.raises |= output.kind == OutputKind::raise;
            digest.assigns_globals |= output.kind == OutputKind::global;
        }
        callees.emplace_back();
        for (const RoutineSummary* callee : next) {
            if (const auto known = known_.find(callee); known != known_.end()) {
                digest |= known->second;
            } else {
                callees.back().push_back(found.id_of(callee));
            }
        }
    }

    // Callees first. Routines that call each other share one digest.
    const std::vector<Component> components = components_of(callees);
    for (auto component = components.rbegin(); component != components.rend(); ++component) {
        Digest shared;
        for (const std::uint32_t member : component->members) {
            shared |= digests[member];
            for (const std::uint32_t callee : callees[member]) shared |= digests[callee];
        }
        for (const std::uint32_t member : component->members) known_[found.values[member]] = digests[member] = shared;
    }
    return known_[&routine];
}

}  // namespace loadlint
