#pragma once

#include <utility>
#include <vector>

#include "model/project.h"

namespace loadlint {

/// Where a schedule's names are looked up from.
struct Viewpoint {
    /// Nearness is measured from this file.
    FileId file{};
    /// A file of the system that is meant. It differs from `file` for a `[[schedule]]`, which holds in every scope.
    FileId system{};

    /// The schedule and log views cover a whole tenant, so a file outside all scopes and a scope that stands for one
    /// space see each other. Two scopes never do.
    bool sees(FileId other, const Project& project) const {
        const auto covers = [&](FileId tenant, FileId space) {
            return project.file(tenant).scope == ScopeId{} && !project.settings(space).space.empty();
        };
        return project.in_one_scope(system, other) || covers(system, other) || covers(other, system);
    }

    /// The nearest of the facts that `name` may mean and that pass `fits`; those of the own scope come first.
    template <class Fact, class Fits>
    std::vector<const Fact*> nearest(const ObjectName& name, const Project& project, Fits fits) const {
        const NameLookup<Fact>& facts = project.by_name<Fact>();
        std::vector<const Fact*> found;
        // Among many, the project's index is quicker. It knows neither `fits` nor other scopes, but mostly suffices.
        if (constexpr std::size_t few = 8; facts.count_named(name.name) > few && project.in_one_scope(file, system)) {
            found = facts.nearest(name, file);
            std::erase_if(found, [&](const Fact* fact) { return !fits(*fact); });
            if (!found.empty()) return found;
        }
        std::pair<bool, Project::Distance> least;
        for (const Fact* fact : facts.named(name.name)) {
            const FileId other = fact->where.file;
            if (!sees(other, project) || !fact->name.answers_to(name) || !fits(*fact)) continue;
            const std::pair far{!project.in_one_scope(system, other), project.distance(file, other)};
            if (found.empty() || far < least) {
                found.clear();
                least = far;
            }
            if (far == least) found.push_back(fact);
        }
        return found;
    }

    template <class Fact>
    std::vector<const Fact*> nearest(const ObjectName& name, const Project& project) const {
        return nearest<Fact>(name, project, [](const Fact& /*any*/) { return true; });
    }

    friend auto operator<=>(const Viewpoint&, const Viewpoint&) = default;
};

}  // namespace loadlint
