#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "analysis/effects/project_effects.h"

namespace loadlint {

/// What the routines that some code calls do besides giving results.
struct SideEffects {
    std::set<ObjectName> writes;
    /// Some of the written tables were left out.
    bool has_more_writes = false;
    /// What decides whether one of them raises an error. Nothing if none can.
    std::optional<Sources> raises;
    /// The globals that they assign, and from what.
    std::map<std::string, Sources> globals;

    SideEffects& operator|=(const SideEffects& other);
};

/// Where values come from and what calls change, by name. Each routine is looked at once and hands its callers a
/// bounded number of names, so a chain of calls costs no more than its length. A rule keeps its own. Needs the
/// collector `collect_summaries`.
class Consequences {
public:
    explicit Consequences(const Project& project) : effects_(project) {}

    /// The parameters that the value depends on are `origin.parameters`.
    Sources sources(const RoutineSummary& routine, const Origin& origin);
    /// Of a value that is made from all that `effects` reads and from the results of all that it calls.
    Sources sources(const Effects& effects, const ObjectName& owner);
    /// With the tables that `effects`, a part of the routine `owner`, writes itself.
    SideEffects side_effects(const Effects& effects, const ObjectName& owner);

private:
    struct Results {
        Sources sources;

        Results& operator|=(const Results& other);
    };

    void add_results(const ProjectEffects::Routines& routines, Sources& found);
    SideEffects own_side_effects(const RoutineSummary& routine);

    ProjectEffects effects_;
    std::unordered_map<const RoutineSummary*, Results> results_;
    std::unordered_map<const RoutineSummary*, SideEffects> side_effects_;
};

}  // namespace loadlint
