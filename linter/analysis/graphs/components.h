#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <vector>

namespace loadlint {

/// For each vertex of a directed graph, the vertices that it leads to.
using Successors = std::vector<absl::InlinedVector<std::uint32_t, 4>>;

struct Component {
    /// In rising order.
    std::vector<std::uint32_t> members;
    /// Its members lead back to themselves.
    bool is_cycle = false;
};

/// Depth-first postorder. The searches start from the vertices in rising order.
std::vector<std::uint32_t> finishing_order(const Successors& graph);

/// The strongly connected components, each before those that it leads to. Linear, and without recursion.
std::vector<Component> components_of(const Successors& graph);

/// Which vertices can be reached from `sources`, these included.
std::vector<bool> reached_from(const Successors& graph, std::vector<std::uint32_t> sources);

}  // namespace loadlint
