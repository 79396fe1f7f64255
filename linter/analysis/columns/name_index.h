#pragma once

#include <algorithm>
#include <functional>
#include <string_view>
#include <unordered_map>

#include "model/syntax/routine.h"

namespace loadlint {

/// Finds a name in lists of the syntax tree. A long list is indexed when it is first searched, so one index must always
/// be given the same `name_of`.
class NameIndex {
public:
    /// The rest of `list` from the first element with that name; empty if there is none.
    template <class T, class NameOf>
    List<T> from_first(List<T> list, std::string_view name, NameOf name_of) const {
        if (list.size() <= longest_unindexed)
            return list.subspan(std::ranges::find(list, name, name_of) - list.begin());
        Places& places = lists_[list.data()];
        for (; places.indexed < list.size(); ++places.indexed)
            places.first.try_emplace(std::invoke(name_of, list[places.indexed]), places.indexed);
        const auto found = places.first.find(name);
        return found == places.first.end() ? List<T>{} : list.subspan(std::min(found->second, list.size()));
    }

private:
    static constexpr std::size_t longest_unindexed = 128;

    /// Shared by the lists that start at one element.
    struct Places {
        std::size_t indexed = 0;
        std::unordered_map<std::string_view, std::size_t> first;
    };

    mutable std::unordered_map<const void*, Places> lists_;
};

}  // namespace loadlint
