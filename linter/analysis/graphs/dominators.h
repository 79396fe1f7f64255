#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <limits>
#include <vector>

#include "analysis/graphs/components.h"

namespace loadlint {

/// A vertex dominates another if it lies on every path from vertex 0 to that one.
class Dominators {
public:
    using Vertex = std::uint32_t;
    using Vertices = absl::InlinedVector<Vertex, 4>;

    explicit Dominators(const Successors& graph);

    bool is_reached(Vertex vertex) const { return rank_[vertex] != unreached; }
    /// Without those that vertex 0 does not lead to.
    const Vertices& predecessors(Vertex vertex) const { return predecessors_[vertex]; }
    /// The dominance frontier: where paths through the vertex first meet paths around it.
    const Vertices& frontier(Vertex vertex) const { return frontiers_[vertex]; }

    /// Preorder numbers in the dominator tree: a reached vertex dominates the places from its own up to its `end_of`.
    std::uint32_t place_of(Vertex vertex) const { return places_[vertex]; }
    std::uint32_t end_of(Vertex vertex) const { return places_[vertex] + sizes_[vertex]; }

private:
    static constexpr std::uint32_t unreached = std::numeric_limits<std::uint32_t>::max();

    void find_parents(const std::vector<Vertex>& order);
    Vertex common_dominator(const Vertices& vertices, std::vector<std::size_t>& climbed, std::size_t climb) const;
    void find_frontiers(const std::vector<Vertex>& order);
    void find_places(const std::vector<Vertex>& order);

    // All by vertex.
    /// Its place in reverse postorder, where it comes after all that dominate it.
    std::vector<std::uint32_t> rank_;
    std::vector<Vertices> predecessors_;
    /// Its immediate dominator.
    std::vector<Vertex> parents_;
    std::vector<Vertices> frontiers_;
    std::vector<std::uint32_t> places_;
    /// How many it dominates, itself included.
    std::vector<std::uint32_t> sizes_;
};

}  // namespace loadlint
