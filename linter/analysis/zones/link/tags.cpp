#include "analysis/zones/link/tags.h"

#include <algorithm>

#include "analysis/zones/link/suspects.h"

namespace loadlint::zones {
namespace {

bool is_table_write(const Input& input) {
    return input.store != nullptr && input.store->kind == StoreKind::write;
}

}  // namespace

Tags::Tags(const Project& project) : Tags(project, suspect_flows(project)) {}

Tags::Tags(const Project& project, std::vector<Flows> flows)
    : graph_(project, std::move(flows)), states_(graph_.vertices.size()), edges_(states_.size()) {
    for (VertexId id = 0; id < states_.size(); ++id) {
        const Vertex& vertex = graph_.vertices[id];
        if (vertex.zone != nullptr) continue;
        for (const Input& input : vertex.inputs) edges_[input.from].push_back({id, &input});
    }
    spread_zones();
    spread_unknowns();
    for (const Slot& slot : graph_.slots) {
        if (slot.kind == NodeKind::input) note_arguments(slot);
    }
}

List<Tag> Tags::of_arguments(VertexId parameter) const {
    const auto found = arguments_.find(parameter);
    return found == arguments_.end() ? List<Tag>{} : found->second;
}

void Tags::note_arguments(const Slot& parameter) {
    for (const Input& argument : graph_.vertices[parameter.vertex].inputs) {
        const Tag* tag = of(argument.from);
        if (tag == nullptr) continue;
        std::vector<Tag>& passed = arguments_[parameter.vertex];
        if (std::ranges::find(passed, tag->zone, &Tag::zone) != passed.end()) continue;
        passed.push_back(*tag);
        passed.back().store = &argument;
        passed.back().slot = &parameter;
    }
}

/// A vertex changes at most three times: it gets a zone, a shift, and a second zone.
void Tags::spread_zones() {
    std::deque<VertexId> changed;
    for (VertexId id = 0; id < states_.size(); ++id) {
        const Vertex& vertex = graph_.vertices[id];
        if (vertex.zone == nullptr) continue;
        states_[id].tag = {vertex.zone, &vertex};
        changed.push_back(id);
    }
    for (; !changed.empty(); changed.pop_front()) {
        for (const Edge& edge : edges_[changed.front()]) {
            if (absorb(edge)) changed.push_back(edge.to);
        }
    }
}

bool Tags::absorb(const Edge& edge) {
    State arriving = states_[edge.input->from];
    State& state = states_[edge.to];
    const Vertex& vertex = graph_.vertices[edge.to];
    Tag& tag = arriving.tag;
    if (vertex.node != nullptr && vertex.node->kind == NodeKind::shifted) {
        // A margin on top of a change of zone leaves the change of zone.
        if (tag.shift == 0 || tag.is_margin) {
            const auto shifted = vertex.node->as<nodes::Shifted>();
            tag.shift = shifted.seconds;
            tag.is_margin = shifted.is_margin != 0;
        }
    } else if (is_table_write(*edge.input) || (vertex.slot != nullptr && vertex.slot->kind == NodeKind::input)) {
        tag.store = edge.input;
        tag.slot = vertex.slot;
        tag.is_stored = tag.is_stored || is_table_write(*edge.input);
    }

    if (state.is_mixed) return false;
    if (state.tag.zone != nullptr) {
        state.is_mixed = arriving.is_mixed || tag.zone->compare(*state.tag.zone) != Agreement::same;
        if (state.is_mixed) return true;
        if (state.tag.shift != 0 || tag.shift == 0) return false;
    }
    state = arriving;
    return true;
}

void Tags::spread_unknowns() {
    const auto has_zone = [&](const Input& input) { return states_[input.from].tag.zone != nullptr; };
    std::vector<VertexId> changed;
    // For a table's column: the writers that are still known.
    std::vector<std::ptrdiff_t> writers(states_.size());
    for (VertexId id = 0; id < states_.size(); ++id) {
        const Vertex& vertex = graph_.vertices[id];
        writers[id] = std::ranges::count_if(vertex.inputs, has_zone);
        states_[id].is_unknown = vertex.is_unknown || (vertex.slot != nullptr && states_[id].tag.zone == nullptr);
        if (states_[id].is_unknown) changed.push_back(id);
    }
    while (!changed.empty()) {
        const VertexId id = changed.back();
        changed.pop_back();
        for (const Edge& edge : edges_[id]) {
            if (states_[edge.to].is_unknown) continue;
            if (is_table_write(*edge.input) && (!has_zone(*edge.input) || --writers[edge.to] > 0)) continue;
            states_[edge.to].is_unknown = true;
            changed.push_back(edge.to);
        }
    }
}

}  // namespace loadlint::zones
