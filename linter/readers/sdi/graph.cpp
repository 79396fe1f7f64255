#include "readers/sdi/graph.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "model/flow.h"

namespace loadlint::sdi {
namespace {

bool may_write(const Node& node) {
    return node.kind == NodeKind::target || node.kind == NodeKind::procedure || node.kind == NodeKind::unknown ||
           (node.kind == NodeKind::generator && !node.inputs.empty());
}

/// A procedure's table parameter may have a default.
bool lacks_rows(const Node& node) {
    return node.kind != NodeKind::procedure && node.kind != NodeKind::unknown && !node.inputs.empty() &&
           std::ranges::none_of(node.inputs, &Port::feeder);
}

}  // namespace

ObjectName catalog_name(std::string_view name, const Flow& flow, const FileModel& file) {
    const bool is_prefixed = flow.takes_namespace && !file.name_space.empty();
    return {Product::hana, "", is_prefixed ? fmt::format("{}::{}", file.name_space, name) : std::string(name)};
}

void note_defect(Flow& flow, Span span, std::string problem, std::string help, FileModel& file) {
    flow.is_broken = true;
    file.facts.add(
        FlowDefect{catalog_name(flow.name.text, flow, file).name, file.at(span), std::move(problem), std::move(help)});
}

void order_nodes(Flow& flow, FileModel& file) {
    absl::flat_hash_map<const Node*, std::ptrdiff_t> awaited;
    for (Node& node : flow.nodes) {
        if ((awaited[&node] = std::ranges::count_if(node.inputs, &Port::feeder)) == 0) flow.ordered.push_back(&node);
    }
    for (std::size_t done = 0; done < flow.ordered.size(); ++done) {
        for (const Port& output : flow.ordered[done]->outputs) {
            for (const Port* consumer : output.consumers) {
                if (--awaited[consumer->node] == 0) flow.ordered.push_back(consumer->node);
            }
        }
    }
    if (flow.is_broken) return;
    const auto waits = std::ranges::find_if(flow.nodes, [&](const Node& node) { return awaited[&node] > 0; });
    if (waits != flow.nodes.end()) {
        return note_defect(flow, waits->name.span,
                           fmt::format("has links that run in a circle, so no rows reach {}", waits->name.text),
                           "remove the link that leads back", file);
    }
    if (std::ranges::none_of(flow.nodes, may_write)) {
        return note_defect(flow, flow.name.span, "has no target, so it writes nothing",
                           "add a target, or delete the draft", file);
    }
    for (const Node& node : flow.nodes) {
        if (!lacks_rows(node)) continue;
        note_defect(flow, node.name.span, fmt::format("has no link to its node {}", node.name.text),
                    "link the node's input, or remove the node", file);
    }
}

}  // namespace loadlint::sdi
