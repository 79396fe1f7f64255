#include "analysis/zones/link/name_graph.h"

#include <utility>

#include "source/text.h"

namespace loadlint::zones {

NameHash hash_of_bare_name(std::string_view name) {
    NameHash hash = 0;
    for (const char c : name) hash = c == '.' || c == ':' ? 0 : hash * 1000003 + static_cast<std::uint8_t>(upper(c));
    return hash;
}

NameGraph::NameGraph() {
    // Node 0 of any file is `no_zone`, so this one can be `nowhere`.
    id_of({});
}

NameGraph::SpotId NameGraph::id_of(const Spot& spot) {
    const SpotId id = spots_.id_of(spot);
    if (id == vertices_.size()) vertices_.emplace_back();
    return id;
}

void NameGraph::connect(SpotId from, SpotId to) {
    if (from == nowhere || to == nowhere) return;
    const auto edge = static_cast<std::uint32_t>(edges_.size());
    edges_.push_back(
        {from, to, std::exchange(vertices_[from].first_out, edge), std::exchange(vertices_[to].first_in, edge)});
}

void NameGraph::add_zone(SpotId spot, std::string_view zone) {
    absorb(spot, zones_.id_of(zone));
}

void NameGraph::absorb(SpotId spot, ZoneId zone) {
    ZoneId& held = vertices_[spot].zone;
    if (held == zone || held == several_zones) return;
    held = held == no_zone_yet ? zone : several_zones;
    changed_.push_back(spot);
}

void NameGraph::connect_members() {
    for (SpotId id = 0; id < spots_.size(); ++id) {
        const Spot& spot = spots_.values[id];
        if (spot.kind != Spot::Kind::member && spot.kind != Spot::Kind::every_member) continue;
        connect(id, spots_.find({Spot::Kind::any_member, spot.whole}).value_or(nowhere));
        if (spot.kind == Spot::Kind::member)
            connect(spots_.find({Spot::Kind::every_member, spot.whole}).value_or(nowhere), id);
    }
}

void NameGraph::spread_zones() {
    connect_members();
    while (!changed_.empty()) {
        const SpotId spot = changed_.back();
        changed_.pop_back();
        for (std::uint32_t edge = vertices_[spot].first_out; edge != 0; edge = edges_[edge].next_out)
            absorb(edges_[edge].to, vertices_[spot].zone);
    }
    for (SpotId id = 0; id < vertices_.size(); ++id) {
        if (vertices_[id].zone == several_zones) suspect(id);
    }
}

bool NameGraph::may_differ(SpotId a, SpotId b) const {
    return has_zone(a) && has_zone(b) && (vertices_[a].zone != vertices_[b].zone || vertices_[a].zone == several_zones);
}

void NameGraph::suspect(SpotId spot) {
    if (spot == nowhere || is_suspect(spot)) return;

    for (std::vector<SpotId> pending{spot}; !pending.empty();) {
        const SpotId id = pending.back();
        pending.pop_back();
        if (std::exchange(vertices_[id].is_suspect, true)) continue;
        if (spots_.values[id].kind != Spot::Kind::node) {
            if (const auto schema = spots_.find({Spot::Kind::schema, spots_.values[id].whole}))
                pending.push_back(*schema);
        }
        for (std::uint32_t edge = vertices_[id].first_in; edge != 0; edge = edges_[edge].next_in)
            pending.push_back(edges_[edge].from);
    }
}

}  // namespace loadlint::zones
