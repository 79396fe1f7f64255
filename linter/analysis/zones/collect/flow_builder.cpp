#include "analysis/zones/collect/flow_builder.h"

namespace loadlint::zones {

FlowBuilder::FlowBuilder() {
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
    return {.names = names_.values,
            .nodes = std::move(nodes_.values),
            .stores = std::move(stores_),
            .uses = std::move(uses_)};
}

}  // namespace loadlint::zones
