#include "analysis/effects/project_effects.h"

#include <numeric>
#include <unordered_set>

namespace loadlint {

std::string Unresolved::described() const {
    return name.qualified() +
           (is_ambiguous ? ", of which the project has copies that differ" : ", which is not in the project");
}

Sources& Sources::operator|=(const Sources& other) {
    tables.insert(other.tables.begin(), other.tables.end());
    globals.insert(other.globals.begin(), other.globals.end());
    influences |= other.influences;
    unresolved.insert(other.unresolved.begin(), other.unresolved.end());
    return *this;
}

Resolved<RoutineSummary> ProjectEffects::callee(const Reference& call, const ObjectName& caller) const {
    if (call.name.owner.empty() && !caller.owner.empty()) {
        const auto own =
            project_.resolve<RoutineSummary>({call.name.product, caller.owner, call.name.name}, call.where.file);
        if (own) return own;
    }
    return project_.resolve<RoutineSummary>(call.name, call.where.file);
}

const RoutineSummary* ProjectEffects::follow_call(const Reference& call, const ObjectName& caller,
                                                  std::set<Unresolved>& unresolved) const {
    const Resolved<RoutineSummary> found = callee(call, caller);
    if (!found) unresolved.insert({call.name, found.is_ambiguous});
    return found.object;
}

/// A name that the project does not define is taken for a table.
const RoutineSummary* ProjectEffects::follow_view(const Reference& table, std::set<Unresolved>& unresolved) const {
    const auto found = project_.resolve<RoutineSummary>(table.name, table.where.file);
    if (found.is_ambiguous) unresolved.insert({table.name, true});
    return found && found->is_view ? found.object : nullptr;
}

const Reach& ProjectEffects::reach(const RoutineSummary& routine) const {
    const auto [entry, is_new] = reaches_.try_emplace(&routine);
    if (is_new) {
        entry->second.routines = {&routine};
        extend(entry->second, {}, {});
    }
    return entry->second;
}

Reach ProjectEffects::reach(const Effects& effects, const ObjectName& owner) const {
    Reach found;
    extend(found, effects, owner);
    return found;
}

void ProjectEffects::extend(Reach& reach, const Effects& effects, const ObjectName& owner) const {
    std::unordered_set<const RoutineSummary*> seen(reach.routines.begin(), reach.routines.end());
    const auto visit = [&](const RoutineSummary* routine) {
        if (routine != nullptr && seen.insert(routine).second) reach.routines.push_back(routine);
    };
    const auto add = [&](const Effects& direct, const ObjectName& caller) {
        for (const Reference& table : direct.reads) {
            reach.reads.insert(table.name);
            visit(follow_view(table, reach.unresolved));
        }
        for (const Reference& table : direct.writes) reach.writes.insert(table.name);
        for (const Reference& table : direct.clears) reach.clears.insert(table.name);
        for (const Reference& call : direct.calls) visit(follow_call(call, caller, reach.unresolved));
        reach.has_unknown_reads |= direct.has_unknown_reads;
        reach.has_unknown_writes |= direct.has_unknown_writes;
    };
    add(effects, owner);
    for (std::size_t done = 0; done < reach.routines.size();) {
        const RoutineSummary& routine = *reach.routines[done++];
        add(routine.effects, routine.name);
        reach.conduct |= routine.conduct;
    }
}

Sources ProjectEffects::sources(const RoutineSummary& routine, const Origin& origin) const {
    Sources found;
    std::unordered_set<const RoutineSummary*> seen;
    std::vector<std::pair<const RoutineSummary*, const Origin*>> pending{{&routine, &origin}};
    const auto visit = [&](const RoutineSummary* next) {
        if (next == nullptr || !seen.insert(next).second) return;
        for (const Output& output : next->outputs) {
            if (output.kind == OutputKind::result || output.kind == OutputKind::parameter) {
                pending.emplace_back(next, &output.origin);
            }
        }
    };
    while (!pending.empty()) {
        const auto [from, part] = pending.back();
        pending.pop_back();
        found.influences |= part->influences;
        found.globals.insert(part->globals.begin(), part->globals.end());
        for (const std::uint32_t read : part->reads) {
            found.tables.insert(from->effects.reads[read].name);
            visit(follow_view(from->effects.reads[read], found.unresolved));
        }
        for (const std::uint32_t call : part->calls)
            visit(follow_call(from->effects.calls[call], from->name, found.unresolved));
    }
    return found;
}

Sources ProjectEffects::sources(const Effects& effects, const ObjectName& owner) const {
    Origin origin{std::vector<std::uint32_t>(effects.reads.size()), std::vector<std::uint32_t>(effects.calls.size())};
    std::iota(origin.reads.begin(), origin.reads.end(), 0);
    std::iota(origin.calls.begin(), origin.calls.end(), 0);
    return sources({.name = owner, .effects = effects}, origin);
}

}  // namespace loadlint
