#pragma once

#include <string>
#include <vector>

#include "analysis/graphs/components.h"
#include "model/chain.h"

namespace loadlint {

/// A chain's links, by node.
struct ChainGraph {
    explicit ChainGraph(const Chain& chain);

    Successors successors;
    std::vector<std::vector<const ChainEdge*>> inputs;
    std::vector<std::vector<const ChainEdge*>> outputs;
    std::vector<NodeIndex> starts;
};

/// The reason for "not checked" without `Chain::has_topology`.
inline constexpr std::string_view lack_of_steps = "the export lacks its steps; export the chain again";

/// How many further nodes a finding points at.
inline constexpr std::size_t most_related_nodes = 5;

/// What a message calls a node: the object that it runs, else its type and ID.
std::string title_of(const ChainNode& node);
std::vector<std::string> titles_of(const Chain& chain, const std::vector<NodeIndex>& nodes);

inline Location place_of(const Chain& chain, NodeIndex node) {
    return {chain.where.file, chain.nodes[node].span};
}

}  // namespace loadlint
