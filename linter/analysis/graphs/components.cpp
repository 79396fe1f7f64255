#include "analysis/graphs/components.h"

#include <algorithm>

namespace loadlint {
namespace {

/// Marks what `found` leads to and is not yet marked, and adds it to `found`.
void flood(const Successors& graph, std::vector<std::uint32_t>& found, std::vector<bool>& is_marked) {
    for (const std::uint32_t vertex : found) is_marked[vertex] = true;
    for (std::size_t done = 0; done < found.size(); ++done) {
        for (const std::uint32_t next : graph[found[done]]) {
            if (!is_marked[next]) found.push_back(next);
            is_marked[next] = true;
        }
    }
}

}  // namespace

std::vector<std::uint32_t> finishing_order(const Successors& graph) {
    std::vector<std::uint32_t> finished;
    std::vector<bool> is_seen(graph.size());
    std::vector<std::pair<std::uint32_t, std::size_t>> path;
    const auto enter = [&](std::uint32_t vertex) {
        if (!is_seen[vertex]) path.emplace_back(vertex, 0);
        is_seen[vertex] = true;
    };
    for (std::uint32_t root = 0; root < graph.size(); ++root) {
        for (enter(root); !path.empty();) {
            const std::uint32_t vertex = path.back().first;
            const std::size_t next = path.back().second++;
            if (next < graph[vertex].size()) {
                enter(graph[vertex][next]);
            } else {
                finished.push_back(vertex);
                path.pop_back();
            }
        }
    }
    return finished;
}

// Kosaraju's algorithm.
std::vector<Component> components_of(const Successors& graph) {
    Successors reversed(graph.size());
    for (std::uint32_t from = 0; from < graph.size(); ++from) {
        for (const std::uint32_t to : graph[from]) reversed[to].push_back(from);
    }
    std::vector<std::uint32_t> roots = finishing_order(graph);
    std::ranges::reverse(roots);
    std::vector<Component> components;
    std::vector<bool> is_placed(graph.size());
    for (const std::uint32_t root : roots) {
        if (is_placed[root]) continue;
        Component& component = components.emplace_back(Component{{root}});
        flood(reversed, component.members, is_placed);
        std::ranges::sort(component.members);
        component.is_cycle = component.members.size() > 1 || std::ranges::count(graph[root], root) > 0;
    }
    return components;
}

std::vector<bool> reached_from(const Successors& graph, std::vector<std::uint32_t> sources) {
    std::vector<bool> is_reached(graph.size());
    flood(graph, sources, is_reached);
    return is_reached;
}

}  // namespace loadlint
