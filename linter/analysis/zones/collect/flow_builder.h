#pragma once

#include <memory_resource>
#include <string>
#include <unordered_map>

#include "analysis/zones/zone_flows.h"

namespace loadlint::zones {

/// Builds one file's graph, with each name and each node once.
class FlowBuilder {
public:
    FlowBuilder(FileId file, Product product);

    /// `text` must outlive the builder.
    NameId name(std::string_view text);
    NameId copied_name(std::string_view text);

    NodeId add(const Node& node);
    NodeId join(NodeId a, NodeId b);
    /// A node that can be used before `settle` gives it its value, as a loop needs.
    NodeId placeholder();
    void settle(NodeId placeholder, NodeId value) { flows.nodes[placeholder].a = value; }

    const Node& operator[](NodeId id) const { return flows.nodes[id]; }

    Flows flows;

private:
    struct NodeHash {
        std::size_t operator()(const Node& node) const noexcept;
    };

    std::pmr::monotonic_buffer_resource memory_{std::size_t{16} << 10U};
    std::pmr::unordered_map<std::string_view, NameId> names_{128, &memory_};
    std::pmr::unordered_map<Node, NodeId, NodeHash> nodes_{128, &memory_};
};

constexpr bool may_have_zone(NodeId node) {
    return node != no_zone && node != unknown_zone;
}

}  // namespace loadlint::zones
