#include "analysis/effects/digests.h"

#include "analysis/effects/call_fold.h"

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
    return fold_over_calls(routine, known_, [&](const RoutineSummary& caller, ProjectEffects::Routines& next) {
        Digest digest = direct(caller.effects, caller.name, next);
        digest.conduct = caller.conduct;
        for (const Output& output : caller.outputs) {
            digest.raises |= output.kind == OutputKind::raise;
            digest.assigns_globals |= output.kind == OutputKind::global;
        }
        return digest;
    });
}

}  // namespace loadlint
