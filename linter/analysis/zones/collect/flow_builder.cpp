#include "analysis/zones/collect/flow_builder.h"

#include <algorithm>

namespace loadlint::zones {

FlowBuilder::FlowBuilder(FileId file, Product product)
    : flows{file, product, {""}, {Node{NodeKind::join}, Node{NodeKind::unknown}}} {}

NameId FlowBuilder::name(std::string_view text) {
    if (text.empty()) return 0;
    const auto [entry, is_new] = names_.try_emplace(text, static_cast<NameId>(flows.names.size()));
    if (is_new) flows.names.push_back(text);
    return entry->second;
}

NameId FlowBuilder::copied_name(std::string_view text) {
    if (text.empty() || names_.contains(text)) return name(text);
    char* copy = static_cast<char*>(memory_.allocate(text.size(), 1));
    std::ranges::copy(text, copy);
    return name({copy, text.size()});
}

NodeId FlowBuilder::add(const Node& node) {
    const auto [entry, is_new] = nodes_.try_emplace(node, static_cast<NodeId>(flows.nodes.size()));
    if (is_new) flows.nodes.push_back(node);
    return entry->second;
}

NodeId FlowBuilder::join(NodeId a, NodeId b) {
    if (a == unknown_zone || b == unknown_zone) return unknown_zone;
    if (a == no_zone || a == b) return b;
    return b == no_zone ? a : add({NodeKind::join, a, b});
}

NodeId FlowBuilder::placeholder() {
    flows.nodes.push_back({NodeKind::join});
    return static_cast<NodeId>(flows.nodes.size() - 1);
}

std::size_t FlowBuilder::NodeHash::operator()(const Node& node) const noexcept {
    auto hash = static_cast<std::size_t>(node.kind);
    for (const std::uint32_t word : {node.a, node.b, node.c, node.d, node.span.begin}) hash = hash * 1000003 + word;
    return hash;
}

}  // namespace loadlint::zones
