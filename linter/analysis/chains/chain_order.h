#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "analysis/chains/bit_set.h"
#include "analysis/chains/chain_graph.h"

namespace loadlint {

/// How one node stands to another in a run of their chain.
enum class Sequence : std::uint8_t {
    before,
    after,
    /// They can run at once.
    alongside,
    /// No run has both.
    exclusive,
    /// Links lead from the earlier to the later, but through a junction that may not wait for all its inputs.
    perhaps_before,
    perhaps_after,
};

/// Which nodes of a chain wait for, exclude, or go on after the failure of which others.
class ChainOrder {
public:
    /// Memory grows with the square of this.
    static constexpr std::size_t most_nodes = 5000;

    /// Nothing if the chain has no start or too many nodes or links, or if a run meets a cycle.
    static std::optional<ChainOrder> of(const Chain& chain, const ChainGraph& graph);

    /// The nodes that a start leads to, each after its inputs. Only these may be asked about.
    const std::vector<NodeIndex>& nodes() const { return order_; }
    bool is_reached(NodeIndex node) const { return is_reached_[node]; }

    Sequence sequence(NodeIndex first, NodeIndex second) const;
    bool leads_to(NodeIndex from, NodeIndex to) const { return states_[to].ancestors.has(from); }
    bool runs_after_failure(NodeIndex node, NodeIndex failed) const { return states_[node].tolerated.has(failed); }

    /// No run takes both links.
    bool exclude_each_other(const ChainEdge& a, const ChainEdge& b) const;
    /// It lies behind a junction that waits for links that exclude each other.
    bool never_runs(NodeIndex node) const { return states_[node].needs.excludes(states_[node].needs); }

private:
    /// What a run must be like to get somewhere. The numbers stand for outcomes of the nodes where ways part.
    struct Needs {
        BitSet outcomes;
        BitSet ruled_out;

        bool excludes(const Needs& other) const {
            return outcomes.meets(other.ruled_out) || ruled_out.meets(other.outcomes);
        }
    };

    /// What holds when a node starts.
    struct State {
        BitSet ancestors;
        /// The ancestors that have ended, if they run at all.
        BitSet awaited;
        /// The same if every unknown junction waits for all its inputs.
        BitSet perhaps_awaited;
        /// The ancestors that may have failed.
        BitSet tolerated;
        Needs needs;
    };

    ChainOrder() = default;
    void number_outcomes(const Chain& chain, const ChainGraph& graph);
    State state_on(const ChainEdge& edge) const;
    State state_at(NodeKind kind, const std::vector<const ChainEdge*>& inputs) const;
    bool are_exclusive(const std::vector<const ChainEdge*>& inputs) const;

    std::vector<NodeIndex> order_;
    std::vector<bool> is_reached_;
    std::vector<State> states_;
    std::unordered_map<const ChainEdge*, Needs> link_needs_;

    /// The outcome that takes a link, and the range of all outcomes of its first node.
    struct Outcome {
        std::size_t number = 0;
        std::size_t first = 0;
        std::size_t past = 0;
    };
    std::unordered_map<const ChainEdge*, Outcome> outcomes_;
    std::size_t outcome_count_ = 0;
};

}  // namespace loadlint
