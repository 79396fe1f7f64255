#include "analysis/chains/chain_order.h"

#include <algorithm>
#include <map>

namespace loadlint {
namespace {

/// Empty for a link that is taken whatever happens, or on an unknown condition.
std::string outcome_for(const ChainEdge& edge, const ChainNode& from) {
    if (edge.condition == EdgeCondition::on_failure) return "failure";
    if (from.kind == NodeKind::decision) return edge.branch.empty() ? "" : "branch " + edge.branch;
    return edge.condition == EdgeCondition::on_success ? "success" : "";
}

}  // namespace

std::optional<ChainOrder> ChainOrder::of(const Chain& chain, const ChainGraph& graph) {
    const std::size_t size = chain.nodes.size();
    if (graph.starts.empty() || size > most_nodes || chain.edges.size() > 4 * most_nodes) return std::nullopt;
    ChainOrder order;
    order.is_reached_ = reached_from(graph.successors, graph.starts);
    for (const Component& component : components_of(graph.successors)) {
        if (!order.is_reached(component.members.front())) continue;
        if (component.is_cycle) return std::nullopt;
        order.order_.push_back(component.members.front());
    }
    order.number_outcomes(chain, graph);
    const BitSet no_nodes(size);
    const BitSet no_outcomes(order.outcome_count_);
    order.states_.resize(size, {no_nodes, no_nodes, no_nodes, no_nodes, {no_outcomes, no_outcomes}});
    for (const NodeIndex node : order.order_) {
        std::vector<const ChainEdge*> inputs = graph.inputs[node];
        std::erase_if(inputs, [&](const ChainEdge* edge) { return !order.is_reached(edge->from); });
        for (const ChainEdge* edge : inputs) order.link_needs_[edge] = order.state_on(*edge).needs;
        if (!inputs.empty()) order.states_[node] = order.state_at(chain.nodes[node].kind, inputs);
    }
    return order;
}

void ChainOrder::number_outcomes(const Chain& chain, const ChainGraph& graph) {
    for (const NodeIndex node : order_) {
        std::map<std::string, std::vector<const ChainEdge*>> links;
        for (const ChainEdge* edge : graph.outputs[node]) links[outcome_for(*edge, chain.nodes[node])].push_back(edge);
        links.erase("");
        if (links.size() < 2) continue;
        const std::size_t first = outcome_count_;
        for (const auto& [outcome, edges] : links) {
            for (const ChainEdge* edge : edges) outcomes_[edge] = {outcome_count_, first, first + links.size()};
            ++outcome_count_;
        }
    }
}

ChainOrder::State ChainOrder::state_on(const ChainEdge& edge) const {
    State state = states_[edge.from];
    for (BitSet* nodes : {&state.ancestors, &state.awaited, &state.perhaps_awaited}) nodes->add(edge.from);
    if (edge.condition == EdgeCondition::always || edge.condition == EdgeCondition::on_failure)
        state.tolerated.add(edge.from);
    if (const auto found = outcomes_.find(&edge); found != outcomes_.end()) {
        const Outcome& outcome = found->second;
        for (std::size_t number = outcome.first; number < outcome.past; ++number)
            (number == outcome.number ? state.needs.outcomes : state.needs.ruled_out).add(number);
    }
    return state;
}

ChainOrder::State ChainOrder::state_at(NodeKind kind, const std::vector<const ChainEdge*>& inputs) const {
    const bool takes_one_input = are_exclusive(inputs);
    const bool waits = takes_one_input || kind == NodeKind::all_of;
    const bool may_wait = waits || (kind != NodeKind::first_of && kind != NodeKind::each_of);
    const auto join = [](BitSet& into, const BitSet& other, bool is_union) {
        is_union ? into.add(other) : into.keep(other);
    };

    State state = state_on(*inputs.front());
    BitSet succeeded(states_.size());
    for (const ChainEdge* edge : inputs) {
        State input = state_on(*edge);
        state.ancestors.add(input.ancestors);
        state.tolerated.add(input.tolerated);
        join(state.awaited, input.awaited, waits);
        join(state.perhaps_awaited, input.perhaps_awaited, may_wait);
        join(state.needs.outcomes, input.needs.outcomes, kind == NodeKind::all_of);
        join(state.needs.ruled_out, input.needs.ruled_out, kind == NodeKind::all_of);
        input.ancestors.remove(input.tolerated);
        succeeded.add(input.ancestors);
    }
    // If it waits for all its inputs, one that needs a success is enough to stop it.
    if (may_wait && !takes_one_input) state.tolerated.remove(succeeded);
    return state;
}

bool ChainOrder::are_exclusive(const std::vector<const ChainEdge*>& inputs) const {
    for (std::size_t i = 1; i < inputs.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            if (!exclude_each_other(*inputs[i], *inputs[j])) return false;
        }
    }
    return true;
}

bool ChainOrder::exclude_each_other(const ChainEdge& a, const ChainEdge& b) const {
    return link_needs_.at(&a).excludes(link_needs_.at(&b));
}

Sequence ChainOrder::sequence(NodeIndex first, NodeIndex second) const {
    const State& a = states_[first];
    const State& b = states_[second];
    if (a.needs.excludes(b.needs)) return Sequence::exclusive;
    if (b.awaited.has(first)) return Sequence::before;
    if (a.awaited.has(second)) return Sequence::after;
    if (b.perhaps_awaited.has(first)) return Sequence::perhaps_before;
    return a.perhaps_awaited.has(second) ? Sequence::perhaps_after : Sequence::alongside;
}

}  // namespace loadlint
