#include "analysis/lineage/started_flows.h"

#include <set>

#include "analysis/effects/project_effects.h"
#include "analysis/loads/loads.h"

namespace loadlint {

std::vector<const Load*> flows_started_by(const std::vector<Reference>& calls, const ObjectName& caller,
                                          const Project& project) {
    std::vector<const Load*> flows;
    const auto& effects = project.analysis<ProjectEffects>();
    std::set<Unresolved> unresolved;
    for (const RoutineSummary* routine :
         effects.all_from(effects.next_of({.calls = calls}, caller, unresolved), unresolved)) {
        const Resolved<Load> load = project.analysis<Loads>().by_name.resolve(routine->name, routine->where.file);
        if (load && load->is_routine) flows.push_back(load.object);
    }
    return flows;
}

}  // namespace loadlint
