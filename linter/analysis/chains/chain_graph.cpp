#include "analysis/chains/chain_graph.h"

#include <fmt/format.h>

namespace loadlint {

ChainGraph::ChainGraph(const Chain& chain)
    : successors(chain.nodes.size()), inputs(chain.nodes.size()), outputs(chain.nodes.size()) {
    for (const ChainEdge& edge : chain.edges) {
        successors[edge.from].push_back(edge.to);
        outputs[edge.from].push_back(&edge);
        inputs[edge.to].push_back(&edge);
    }
    for (NodeIndex index = 0; index < chain.nodes.size(); ++index) {
        if (chain.nodes[index].kind == NodeKind::start) starts.push_back(index);
    }
}

std::string title_of(const ChainNode& node) {
    if (!node.object.name.empty()) return node.object.name;
    return node.task.type.empty() ? fmt::format("node {}", node.id)
                                  : fmt::format("{} node {}", node.task.type, node.id);
}

std::vector<std::string> titles_of(const Chain& chain, const std::vector<NodeIndex>& nodes) {
    std::vector<std::string> titles;
    titles.reserve(nodes.size());
    for (const NodeIndex node : nodes) titles.push_back(title_of(chain.nodes[node]));
    return titles;
}

}  // namespace loadlint
