#include "analysis/chains/chain_order.h"

#include <random>
#include <set>

#include "support/catch.h"

namespace loadlint::test {
namespace {

/// Tasks with one input each, and ANDs and EXORs with two.
Chain random_chain(std::mt19937& random, NodeIndex size) {
    constexpr EdgeCondition conditions[] = {EdgeCondition::always, EdgeCondition::on_success,
                                            EdgeCondition::on_failure};
    constexpr NodeKind kinds[] = {NodeKind::task, NodeKind::task, NodeKind::all_of, NodeKind::first_of};
    Chain chain{.nodes = {{.kind = NodeKind::start}}};
    for (NodeIndex node = 1; node < size; ++node) {
        const NodeKind kind = kinds[random() % 4];
        for (int inputs = kind == NodeKind::task ? 1 : 2; inputs > 0; --inputs) {
            const auto from = static_cast<NodeIndex>(random() % node);
            const bool can_fail = chain.nodes[from].kind == NodeKind::task;
            chain.edges.push_back({from, node, can_fail ? conditions[random() % 3] : EdgeCondition::always});
        }
        chain.nodes.push_back({.kind = kind});
    }
    return chain;
}

struct SimulatedRun {
    bool runs = false;
    bool fails = false;
    unsigned begin = 0;
    unsigned end = 0;
};

std::vector<SimulatedRun> simulate(const Chain& chain, const ChainGraph& graph, std::mt19937& random) {
    std::vector<SimulatedRun> runs(chain.nodes.size());
    runs[0].runs = true;
    for (NodeIndex node = 1; node < runs.size(); ++node) {
        std::multiset<unsigned> arrivals;
        for (const ChainEdge* edge : graph.inputs[node]) {
            const SimulatedRun& from = runs[edge->from];
            const EdgeCondition barred = from.fails ? EdgeCondition::on_success : EdgeCondition::on_failure;
            if (from.runs && edge->condition != barred) arrivals.insert(from.end);
        }
        const bool waits = chain.nodes[node].kind == NodeKind::all_of;
        if (arrivals.size() < (waits ? 2U : 1U)) continue;
        const unsigned begin = waits ? *arrivals.rbegin() : *arrivals.begin();
        runs[node] = {true, random() % 2 == 0, begin, begin + 1 + static_cast<unsigned>(random() % 9)};
    }
    return runs;
}

bool holds_in(const std::vector<SimulatedRun>& runs, const ChainOrder& order) {
    for (NodeIndex a = 0; a < runs.size(); ++a) {
        if (runs[a].runs && order.never_runs(a)) return false;
        for (NodeIndex b = 0; b < runs.size(); ++b) {
            if (a == b || !runs[a].runs || !runs[b].runs) continue;
            const Sequence sequence = order.sequence(a, b);
            if (sequence == Sequence::exclusive) return false;
            if (sequence == Sequence::before && runs[a].end > runs[b].begin) return false;
        }
    }
    return true;
}

}  // namespace

TEST_CASE("no simulated run breaks an order or an exclusion that was worked out", "[chains]") {
    std::mt19937 random(GENERATE(range(1U, 200U)));
    const Chain chain = random_chain(random, 9);
    const ChainGraph graph(chain);
    const auto order = ChainOrder::of(chain, graph);
    REQUIRE(order);
    for (int run = 0; run < 20; ++run) REQUIRE(holds_in(simulate(chain, graph, random), *order));
}

TEST_CASE("components come in order, however long the path", "[chains]") {
    constexpr std::uint32_t size = 50000;
    Successors graph(size);
    for (std::uint32_t vertex = 1; vertex < size; ++vertex) graph[vertex] = {vertex - 1};
    graph[0] = {1};
    const std::vector<Component> components = components_of(graph);
    REQUIRE(components.size() == size - 1);
    CHECK(components.front().members == std::vector{size - 1});
    CHECK_FALSE(components.front().is_cycle);
    CHECK(components.back().members == std::vector<std::uint32_t>{0, 1});
    CHECK(components.back().is_cycle);
}

}  // namespace loadlint::test
