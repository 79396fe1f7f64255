#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/interner.h"
#include "model/object_name.h"

namespace loadlint {

/// A table or a runnable object in `NameTable`.
enum class NameId : std::uint32_t {};

class NameSet {
public:
    /// Call `settle` after the last addition.
    void add(NameId id) { ids_.push_back(id); }
    void add(const NameSet& other) { ids_.insert(ids_.end(), other.begin(), other.end()); }
    void settle() {
        std::ranges::sort(ids_);
        ids_.erase(std::unique(ids_.begin(), ids_.end()), ids_.end());
    }
    /// Adds to a settled set, which stays so.
    void merge(const NameSet& other) {
        for (const NameId id : other) {
            const auto place = std::ranges::lower_bound(ids_, id);
            if (place == ids_.end() || *place != id) ids_.insert(place, id);
        }
    }

    bool has(NameId id) const { return std::ranges::binary_search(ids_, id); }
    bool meets(const NameSet& other) const {
        return std::ranges::any_of(ids_, [&](NameId id) { return other.has(id); });
    }
    bool empty() const { return ids_.empty(); }
    std::vector<NameId>::const_iterator begin() const { return ids_.begin(); }
    std::vector<NameId>::const_iterator end() const { return ids_.end(); }

private:
    std::vector<NameId> ids_;
};

/// Object names by id, so that sets of them are small and quick to compare.
class NameTable {
public:
    /// A name without an owner gets `owner`.
    NameId id_of(const ObjectName& name, std::string_view owner = {}) {
        return NameId{names_.id_of({name.product, name.owner.empty() ? std::string(owner) : name.owner, name.name})};
    }
    /// The reference lasts until the next `id_of`.
    const ObjectName& operator[](NameId id) const { return names_.values[static_cast<std::size_t>(id)]; }

    /// Without owners, in alphabetical order.
    std::vector<std::string> spelled(const std::vector<NameId>& ids) const {
        std::vector<std::string> names;
        names.reserve(ids.size());
        for (const NameId id : ids) names.push_back((*this)[id].name);
        std::ranges::sort(names);
        return names;
    }

private:
    struct Hash {
        std::size_t operator()(const ObjectName& name) const { return absl::HashOf(name.owner, name.name); }
    };

    Interner<ObjectName, Hash> names_;
};

}  // namespace loadlint
