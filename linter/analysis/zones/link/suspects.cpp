#include "analysis/zones/link/suspects.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "analysis/synonyms.h"
#include "analysis/zones/link/configured_zones.h"
#include "analysis/zones/link/name_graph.h"
#include "model/column_zone.h"
#include "model/symbol.h"
#include "semantic/symbol_index.h"

namespace loadlint::zones {
namespace {

using SpotId = NameGraph::SpotId;

bool has_two_zones(const Project& project) {
    std::set<std::string_view> zones;
    for (const ZoneInUse& zone : project.all<ZoneInUse>()) zones.insert(zone.name);

    for (const ColumnZone& column : project.all<ColumnZone>()) zones.insert(column.zone);
    return zones.size() > 1;
}

/// Drops the nodes that are neither wanted nor needed by one that is, and numbers the others anew.
void keep_nodes(Flows& flows, std::vector<NodeId> wanted) {
    std::vector<bool> is_kept(flows.nodes.size());
    while (!wanted.empty()) {
        const NodeId id = wanted.back();
        wanted.pop_back();
        if (is_kept[id]) continue;
        is_kept[id] = true;
        std::ranges::copy(flows.nodes[id].operands(), std::back_inserter(wanted));
    }
    std::vector<Node> kept;
    std::vector<NodeId> numbers(flows.nodes.size());
    for (NodeId id = 0; id < flows.nodes.size(); ++id) {
        numbers[id] = static_cast<NodeId>(kept.size());
        if (is_kept[id] || id <= unknown_zone) kept.push_back(flows.nodes[id]);
    }
    const auto renumber = [&](auto&... ids) { ((ids = numbers[ids]), ...); };
    for (Node& node : kept) {
        std::ranges::for_each(node.operands(), renumber);
    }
    for (Store& store : flows.stores) renumber(store.target, store.value);
    for (Use& use : flows.uses) renumber(use.left.node, use.right.node);
    flows.nodes = std::move(kept);
}

class Screen {
public:
    explicit Screen(const Project& project) : project_(project) {
        for (const Symbol& table : project.symbols().all()) defined_tables_.insert(hash_of_bare_name(table.name.name));
        for (const ColumnZone& column : project.all<ColumnZone>()) declare(column.name.name, column.zone);
    }

    std::vector<Flows> suspect_flows() {
        const std::vector<PackedFlows>& files = project_.all<PackedFlows>();
        for (const PackedFlows& packed : files) add(unpack(packed, project_));
        graph_.spread_zones();
        for (const Meeting& meeting : meetings_) {
            if (!may_fail(meeting)) continue;
            graph_.suspect(meeting.left);
            graph_.suspect(meeting.right);
        }
        std::vector<Flows> suspects;
        const auto is_suspect = [&](SpotId spot) { return graph_.is_suspect(spot); };
        for (std::size_t i = 0; i < files.size(); ++i) {
            if (std::ranges::any_of(spots_by_file_[i], is_suspect))
                keep_suspects(suspects.emplace_back(unpack(files[i], project_)));
        }
        return suspects;
    }

private:
    /// Where a node's value is read from, and where a store into it goes.
    struct Ends {
        SpotId read = NameGraph::nowhere;
        SpotId written = NameGraph::nowhere;
        /// Of a table that it names with a schema.
        SpotId schema = NameGraph::nowhere;
    };

    /// The two sides of a `Use`.
    struct Meeting {
        SpotId left = NameGraph::nowhere;
        SpotId right = NameGraph::nowhere;
        bool needs_no_right = false;
    };

    Meeting meeting_of(const Use& use) const {
        return {ends_[use.left.node].read, ends_[use.right.node].read, use.kind == UseKind::to_utc};
    }

    bool may_fail(const Meeting& meeting) const {
        return meeting.needs_no_right ? graph_.has_zone(meeting.left) : graph_.may_differ(meeting.left, meeting.right);
    }

    void declare(std::string_view object, std::string_view zone) {
        graph_.add_zone(graph_.id_of({Spot::Kind::every_member, hash_of_bare_name(object)}), zone);
    }

    Ends ends_of_all_members(NameId object) {
        return {graph_.id_of({Spot::Kind::any_member, hashes_[object]}),
                graph_.id_of({Spot::Kind::every_member, hashes_[object]})};
    }

    Ends ends_of_member(const Flows& flows, NameId object, NameId member) {
        if (flows.names[member] == every_column) return ends_of_all_members(object);
        const SpotId spot = graph_.id_of({Spot::Kind::member, hashes_[object], hashes_[member]});
        return {spot, spot};
    }

    Ends ends_of(const Flows& flows, NodeId id) {
        const Node& node = flows.nodes[id];
        switch (node.kind) {
            case NodeKind::unknown:
            case NodeKind::call: return {};
            case NodeKind::column: return ends_of_member(flows, node.as<nodes::Column>().table, node.column());
            case NodeKind::column_at: {
                const auto column = node.as<nodes::ColumnAt>();
                if (defined_tables_.contains(hashes_[column.table])) return ends_of_all_members(column.table);
                const SpotId spot = graph_.id_of({Spot::Kind::member, hashes_[column.table], column.position});
                return {spot, spot};
            }
            case NodeKind::global:
                return ends_of_member(flows, node.as<nodes::Global>().library, node.as<nodes::Global>().name);
            case NodeKind::input:
            case NodeKind::output: return ends_of_member(flows, node.as<nodes::Parameter>().routine, node.column());
            case NodeKind::argument:
                return ends_of_member(flows, flows.nodes[node.as<nodes::Argument>().call].as<nodes::Call>().name,
                                      node.column());
            default: return {graph_.id_of({Spot::Kind::node, static_cast<std::uint32_t>(flows.file), id})};
        }
    }

    void find_ends(const Flows& flows) {
        hashes_.resize(flows.names.size());
        std::ranges::transform(flows.names, hashes_.begin(), hash_of_bare_name);
        ends_.assign(flows.nodes.size(), {});
        for (NodeId id = unknown_zone; id < flows.nodes.size(); ++id) {
            ends_[id] = ends_of(flows, id);
            const Node& node = flows.nodes[id];
            const auto table = node.as<nodes::Object>();
            if (node.is_column() && table.owner != 0)
                ends_[id].schema = graph_.id_of({Spot::Kind::schema, hashes_[table.name]});
        }
    }

    void add(const Flows& flows) {
        const Settings& settings = project_.settings(flows.file);
        if (declared_settings_.insert(&settings).second) {
            for (const auto& [key, zone] : settings.time_zones) declare(ZoneKey(key).object, zone);
        }
        find_ends(flows);
        for (NodeId id = unknown_zone; id < flows.nodes.size(); ++id) {
            Node node = flows.nodes[id];
            if (node.kind == NodeKind::source)
                graph_.add_zone(ends_[id].read, zone_name(flows.names[node.as<nodes::Source>().zone], settings));
            for (const NodeId operand : node.operands()) graph_.connect(ends_[operand].read, ends_[id].read);
        }
        for (const Store& store : flows.stores) graph_.connect(ends_[store.value].read, ends_[store.target].written);
        for (const Use& use : flows.uses) meetings_.push_back(meeting_of(use));

        std::vector<SpotId>& spots = spots_by_file_.emplace_back();
        spots.reserve(ends_.size());
        for (const auto& [read, written, schema] : ends_) {
            if (read != NameGraph::nowhere) spots.push_back(read);
            if (written != read) spots.push_back(written);
            if (schema != NameGraph::nowhere) spots.push_back(schema);
        }
    }

    void keep_suspects(Flows& flows) {
        find_ends(flows);
        std::vector<NodeId> wanted;
        for (NodeId id = unknown_zone; id < flows.nodes.size(); ++id) {
            const auto& [read, written, schema] = ends_[id];
            if (graph_.is_suspect(read) || graph_.is_suspect(written) || graph_.is_suspect(schema))
                wanted.push_back(id);
        }
        std::erase_if(flows.stores,
                      [&](const Store& store) { return !graph_.is_suspect(ends_[store.target].written); });
        std::erase_if(flows.uses, [&](const Use& use) { return !may_fail(meeting_of(use)); });
        for (const Store& store : flows.stores) wanted.push_back(store.value);
        keep_nodes(flows, std::move(wanted));
        flows.stores.shrink_to_fit();
        flows.uses.shrink_to_fit();
    }

    const Project& project_;
    NameGraph graph_;
    absl::flat_hash_set<NameHash> defined_tables_;
    std::set<const Settings*> declared_settings_;
    std::vector<Meeting> meetings_;
    std::vector<std::vector<SpotId>> spots_by_file_;
    // Of the file at hand: by name, and by node.
    std::vector<NameHash> hashes_;
    std::vector<Ends> ends_;
};

}  // namespace

Flows unpack(const PackedFlows& packed, const Project& project) {
    Flows flows{packed.file, packed.product};
    packing::unpack(packed.bytes, flows.names, flows.nodes, flows.stores, flows.uses);
    const auto& synonyms = project.analysis<Synonyms>();
    for (Node& node : flows.nodes) {
        if (!node.is_column() && node.kind != NodeKind::call) continue;
        const auto [owner, name] = node.as<nodes::Object>();
        const ObjectName* target = synonyms.target_of(flows.product, flows.names[owner], flows.names[name], flows.file);
        if (target == nullptr) continue;
        const auto added = static_cast<NameId>(flows.names.size());
        flows.names.insert(flows.names.end(), {target->owner, target->name});
        node.set(nodes::Object{added, added + 1});
    }
    return flows;
}

std::vector<Flows> suspect_flows(const Project& project) {
    return has_two_zones(project) ? Screen(project).suspect_flows() : std::vector<Flows>{};
}

}  // namespace loadlint::zones
