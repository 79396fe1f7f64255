#pragma once

#include <string_view>
#include <unordered_map>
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

    friend auto operator<=>(const Viewpoint&, const Viewpoint&) = default;
};

/// Analysis: the facts of one type by name.
template <class Fact>
class SeenByName {
public:
    explicit SeenByName(const Project& project) : project_(project) {
        for (const Fact& fact : project.all<Fact>()) facts_[fact.name.name].push_back(&fact);
    }

    /// In any product, space and scope.
    const std::vector<const Fact*>& named(std::string_view name) const {
        const auto found = facts_.find(name);
        return found == facts_.end() ? none_ : found->second;
    }

    /// The nearest of the facts that `name` may mean and that pass `fits`; those of the own scope come first.
    template <class Fits>
    std::vector<const Fact*> nearest(const ObjectName& name, Viewpoint from, Fits fits) const {
        std::vector<const Fact*> found;
        std::pair<bool, Project::Distance> least;
        for (const Fact* fact : named(name.name)) {
            const FileId file = fact->where.file;
            if (!fact->name.may_be(name) || !from.sees(file, project_) || !fits(*fact)) continue;
            const std::pair far{!project_.in_one_scope(from.system, file), project_.distance(from.file, file)};
            if (found.empty() || far < least) {
                found.clear();
                least = far;
            }
            if (far == least) found.push_back(fact);
        }
        return found;
    }

private:
    const Project& project_;
    std::unordered_map<std::string_view, std::vector<const Fact*>> facts_;
    std::vector<const Fact*> none_;
};

}  // namespace loadlint
