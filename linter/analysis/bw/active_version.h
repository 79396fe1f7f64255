#pragma once

#include <algorithm>
#include <vector>

#include "model/bw.h"
#include "model/project.h"

namespace loadlint::bw {

/// Like `Project::resolve`, for a fact with a `version`: an active version is preferred to a working copy beside it.
template <class Fact>
Resolved<Fact> resolve_active(const Project& project, const ObjectName& name, FileId from) {
    const std::vector<const Fact*> found = project.nearest<Fact>(name, from);
    if (found.empty()) return {};
    const auto rank = [](const Fact* fact) { return fact->version.code == "A" ? 0 : fact->version.is_draft() ? 2 : 1; };
    const Fact* best = *std::ranges::min_element(found, {}, rank);
    const auto agrees = [&](const Fact* other) {
        return rank(other) > rank(best) || project.are_equal_copies(*best, *other);
    };
    return std::ranges::all_of(found, agrees) ? Resolved<Fact>{best} : Resolved<Fact>{.is_ambiguous = true};
}

}  // namespace loadlint::bw
