// After Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm".
#include "analysis/graphs/dominators.h"

#include <algorithm>
#include <utility>

namespace loadlint {

Dominators::Dominators(const Successors& graph)
    : rank_(graph.size(), unreached),
      predecessors_(graph.size()),
      parents_(graph.size(), unreached),
      frontiers_(graph.size()),
      places_(graph.size()),
      sizes_(graph.size(), 1) {
    // The search starts at vertex 0, so what is finished after that is not reached.
    std::vector<Vertex> order = finishing_order(graph);
    order.erase(std::ranges::find(order, 0) + 1, order.end());

    for (const Vertex from : order) {
        for (const Vertex to : graph[from]) predecessors_[to].push_back(from);
    }
    std::ranges::reverse(order);
    for (std::uint32_t rank = 0; rank < order.size(); ++rank) rank_[order[rank]] = rank;

    parents_[0] = 0;
    order.erase(order.begin());
    find_parents(order);
    find_frontiers(order);
    find_places(order);
}

void Dominators::find_parents(const std::vector<Vertex>& order) {
    std::vector<std::size_t> climbed(parents_.size());
    std::size_t climb = 0;
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (const Vertex vertex : order) {
            const Vertex parent = common_dominator(predecessors_[vertex], climbed, ++climb);
            has_changed |= std::exchange(parents_[vertex], parent) != parent;
        }
    }
}

/// Ignores the vertices that have no parent yet. Thousands of edges can lead into a handler, so each vertex on the way
/// is marked with `climb`, and is not passed again.
Dominators::Vertex Dominators::common_dominator(const Vertices& vertices, std::vector<std::size_t>& climbed,
                                                std::size_t climb) const {
    Vertex common = unreached;
    for (Vertex vertex : vertices) {
        if (parents_[vertex] == unreached) continue;
        if (common == unreached) common = vertex;
        while (vertex != common && climbed[vertex] != climb) {
            Vertex& deeper = rank_[vertex] > rank_[common] ? vertex : common;
            climbed[deeper] = climb;
            deeper = parents_[deeper];
        }
    }
    return common;
}

void Dominators::find_frontiers(const std::vector<Vertex>& order) {
    for (const Vertex meeting : order) {
        for (Vertex vertex : predecessors_[meeting]) {
            for (; vertex != parents_[meeting]; vertex = parents_[vertex]) {
                if (!frontiers_[vertex].empty() && frontiers_[vertex].back() == meeting) break;
                frontiers_[vertex].push_back(meeting);
            }
        }
    }
}

void Dominators::find_places(const std::vector<Vertex>& order) {
    for (auto vertex = order.rbegin(); vertex != order.rend(); ++vertex) sizes_[parents_[*vertex]] += sizes_[*vertex];
    std::vector<std::uint32_t> taken(sizes_.size(), 1);
    for (const Vertex vertex : order) {
        const Vertex parent = parents_[vertex];
        places_[vertex] = places_[parent] + taken[parent];
        taken[parent] += sizes_[vertex];
    }
}

}  // namespace loadlint
