#pragma once

#include "semantic/cdl/resolver.h"

namespace loadlint::cdl {

/// Gives each service a view of what its entities reach and must expose: the targets of compositions, and code lists.
void expose_targets(Resolver& resolver);

/// The entities that have a table of drafts: those that a service enables for it, and all that they are composed of.
std::vector<Artifact*> entities_with_drafts(Resolver& resolver);

/// Calls `visit` with each association of `artifact`, also with those in its structures.
template <class Visit>
void for_each_association(Artifact& artifact, const Visit& visit) {
    std::vector<Artifact*> holders{&artifact};
    absl::flat_hash_set<const Artifact*> seen;
    for (std::size_t next = 0; next < holders.size(); ++next) {
        for (Member member : holders[next]->members) {
            if (member.shape == Member::Shape::association) visit(member);
            if (member.shape == Member::Shape::structure && seen.insert(member.inner).second)
                holders.push_back(member.inner);
        }
    }
}

}  // namespace loadlint::cdl
