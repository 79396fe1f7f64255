#include "analysis/zones/collect/flow_builder.h"

namespace loadlint::zones {

FlowBuilder::FlowBuilder(std::size_t expressions) {
    names_.values.reserve(expressions / 4);
    nodes_.values.reserve(expressions / 2);
    stores_.reserve(expressions / 8);
    uses_.reserve(expressions / 16);
    // `no_zone` and `unknown_zone`.
    add(Node{NodeKind::join});
    add(Node{NodeKind::unknown});
}

NodeId FlowBuilder::join(NodeId a, NodeId b) {
    if (a == unknown_zone || b == unknown_zone) return unknown_zone;
    if (a == no_zone || a == b) return b;
    return b == no_zone ? a : add(nodes::Join{a, b});
}

Flows FlowBuilder::finish() {
    return {.names = std::move(names_.values),
            .nodes = std::move(nodes_.values),
            .stores = std::move(stores_),
            .uses = std::move(uses_)};
}

}  // namespace loadlint::zones
