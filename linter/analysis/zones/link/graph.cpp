#include "analysis/zones/link/graph.h"

#include <fmt/format.h>

#include "analysis/zones/link/calls.h"

namespace loadlint::zones {
namespace {

constexpr std::string_view unnamed_prefix = "column ";

class Linker {
public:
    Linker(const Project& project, Graph& graph)
        : project_(project), graph_(graph), slots_(project, graph), calls_(project, graph, slots_) {}

    void run() {
        for_each_store([&](const Input& input) { link_copy(input); });
        for_each_node([&](const LinkedFile& file, const Node& node, VertexId id) { link_node(file, node, id); });
        for_each_store([&](const Input& input) { link_store(input); });
        for (const Slot& slot : graph_.slots) drop_overridden_copies(graph_.vertices[slot.vertex]);
        for_each_node([&](const LinkedFile& file, const Node& node, VertexId id) {
            if (node.kind == NodeKind::candidate) choose(file, node, graph_.vertices[id]);
        });
        for_each_node([&](const LinkedFile& /*file*/, const Node& node, VertexId id) {
            if (node.kind == NodeKind::result) calls_.link_result(id);
        });
    }

private:
    enum class Presence : std::uint8_t { no, perhaps, yes };

    template <class Visit>
    void for_each_node(const Visit& visit) {
        for (const LinkedFile& file : graph_.files) {
            for (NodeId id = unknown_zone; id < file.nodes.size(); ++id) visit(file, file.nodes[id], file.vertex(id));
        }
    }

    template <class Visit>
    void for_each_store(const Visit& visit) {
        for (const LinkedFile& file : graph_.files) {
            for (const Store& store : file.stores) visit(Input{file.vertex(store.value), &store, &file});
        }
    }

    static bool is_copy(const Input& input) {
        const Node& target = input.file->nodes[input.store->target];
        if (target.kind == NodeKind::column_at || target.kind == NodeKind::global) return false;
        return input.file->names[target.column()] == every_column;
    }

    /// What a node with `every_column` stands for. A table that a call only reads is still the earlier one.
    Holder* source_of_copy(const LinkedFile& file, NodeId id) {
        for (; file.nodes[id].kind == NodeKind::result; id = file.nodes[id].as<nodes::Result>().earlier) {
            if (Holder* output =
                    calls_.output(file, file.nodes[file.nodes[id].as<nodes::Result>().argument].as<nodes::Argument>()))
                return output;
        }
        const Node& node = file.nodes[id];
        return node.kind == NodeKind::column || node.kind == NodeKind::input ? slots_.of(file, node) : nullptr;
    }

    /// In `SELECT *, x AS y`, `y` does not come through the `*`.
    static void drop_overridden_copies(Vertex& slot) {
        if (std::ranges::none_of(slot.inputs, is_copy)) return;
        std::set<Location> named;
        for (const Input& input : slot.inputs) {
            if (!is_copy(input)) named.insert(input.where());
        }
        std::erase_if(slot.inputs, [&](const Input& input) { return is_copy(input) && named.contains(input.where()); });
    }

    void link_copy(const Input& input) {
        if (!is_copy(input)) return;
        const LinkedFile& file = *input.file;
        Holder* source = source_of_copy(file, input.store->value);
        if (source == nullptr) return;
        const Node& target = file.nodes[input.store->target];
        for (Holder* holder : target.kind == NodeKind::argument ? calls_.parameters(file, target.as<nodes::Argument>())
                                                                : std::vector{slots_.of(file, target)}) {
            if (holder != nullptr) holder->copies.emplace_back(source, input);
        }
    }

    void link_store(const Input& input) {
        if (is_copy(input)) return;
        const Vertex& target = graph_.vertices[input.file->vertex(input.store->target)];
        if (target.node->kind == NodeKind::argument) return calls_.pass(input);
        if (!target.is_unknown) graph_.vertices[target.inputs[0].from].inputs.push_back(input);
    }

    void link_node(const LinkedFile& file, const Node& node, VertexId id) {
        Vertex& vertex = graph_.vertices[id];
        switch (node.kind) {
            case NodeKind::unknown: vertex.is_unknown = true; break;
            case NodeKind::join:
                vertex.inputs = {{file.vertex(node.as<nodes::Join>().left)},
                                 {file.vertex(node.as<nodes::Join>().right)}};
                break;
            case NodeKind::shifted: vertex.inputs = {{file.vertex(node.as<nodes::Shifted>().value)}}; break;
            case NodeKind::source:
                vertex.zone = graph_.zone(file.names[node.as<nodes::Source>().zone], project_.settings(file.file));
                break;
            case NodeKind::column:
            case NodeKind::column_at:
            case NodeKind::global:
            case NodeKind::input:
            case NodeKind::output:
                if (const std::optional<VertexId> slot = slot_of(file, node)) vertex.inputs = {{*slot}};
                vertex.is_unknown = vertex.inputs.empty();
                break;
            default: break;
        }
    }

    std::optional<VertexId> slot_of(const LinkedFile& file, const Node& node) {
        Holder* holder = slots_.of(file, node);
        if (holder == nullptr) return std::nullopt;
        if (node.kind == NodeKind::column_at) {
            const Symbol* table = holder->table;
            const std::uint32_t position = node.as<nodes::ColumnAt>().position;
            if (table == nullptr) return slots_.slot(*holder, graph_.unnamed_column(position));
            if (position >= table->columns.size()) return std::nullopt;
            if (table->kind == SymbolKind::view && !table->is_complete) return std::nullopt;
            return slots_.slot(*holder, table->columns[position].name);
        }
        const std::string_view column =
            file.names[node.kind == NodeKind::global ? node.as<nodes::Global>().name : node.column()];
        return column == every_column ? std::nullopt : std::optional(slots_.slot(*holder, column));
    }

    /// Whether the table behind a candidate has the column: it is defined with it, or something fills it.
    Presence presence_of(const LinkedFile& file, NodeId id) {
        const Node& node = file.nodes[id];
        const Vertex& vertex = graph_.vertices[file.vertex(id)];
        if (vertex.is_unknown || (node.kind != NodeKind::column && node.kind != NodeKind::input))
            return Presence::perhaps;
        const Vertex& slot = graph_.vertices[vertex.inputs[0].from];
        const Symbol* table = slots_.of(file, node)->table;
        if (table != nullptr && table->column(slot.slot->column) != nullptr) return Presence::yes;
        if (slot.zone != nullptr || !std::ranges::all_of(slot.inputs, is_copy)) return Presence::yes;
        return table != nullptr && table->is_complete ? Presence::no : Presence::perhaps;
    }

    /// The nearest table that is known to have the column; else the one table that may have it.
    void choose(const LinkedFile& file, const Node& first, Vertex& vertex) {
        std::vector<nodes::Candidate> possible;
        std::optional<NodeId> fallback;
        std::optional<std::uint32_t> found_at;
        for (const Node* node = &first; node->kind == NodeKind::candidate;) {
            const auto candidate = node->as<nodes::Candidate>();
            node = &file.nodes[candidate.next];
            if (found_at && candidate.distance != *found_at) break;
            const bool is_last_resort = candidate.distance == last_resort;
            const Presence presence = is_last_resort ? Presence::no : presence_of(file, candidate.value);
            if (is_last_resort && !fallback) fallback = candidate.value;
            if (presence == Presence::perhaps) possible.push_back(candidate);
            if (presence != Presence::yes) continue;
            found_at = candidate.distance;
            vertex.inputs.push_back({file.vertex(candidate.value)});
        }
        if (found_at) {
            vertex.is_unknown = !possible.empty() && possible[0].distance < *found_at;
        } else if (fallback || possible.size() == 1) {
            vertex.inputs.push_back({file.vertex(fallback ? *fallback : possible[0].value)});
        } else {
            vertex.is_unknown = true;
        }
        if (vertex.is_unknown) vertex.inputs = {{file.vertex(unknown_zone)}};
    }

    const Project& project_;
    Graph& graph_;
    Slots slots_;
    Calls calls_;
};

}  // namespace

std::string_view Graph::unnamed_column(std::uint32_t position) {
    return unnamed_columns_.try_emplace(position, fmt::format("{}{}", unnamed_prefix, position + 1)).first->second;
}

std::string Slot::title() const {
    if (column.starts_with(unnamed_prefix)) return fmt::format("{} of {}", column, object);
    std::string text(object);
    for (const std::string_view part : {member, column}) {
        if (!part.empty()) text.append(text.empty() ? "" : ".").append(part);
    }
    return text;
}

Graph::Graph(const Project& project, std::vector<Flows> parts) {
    for (Flows& flows : parts) {
        const LinkedFile& file =
            files.emplace_back(LinkedFile{std::move(flows), static_cast<VertexId>(vertices.size())});
        for (const Node& node : file.nodes) add({.file = &file, .node = &node});
    }
    if (!files.empty()) Linker(project, *this).run();
}

VertexId Graph::add(Vertex vertex) {
    vertices.push_back(std::move(vertex));
    return static_cast<VertexId>(vertices.size() - 1);
}

const Zone* Graph::zone(std::string_view name, const Settings& settings) {
    name = zone_name(name, settings);
    return &zones_.try_emplace(name, name).first->second;
}

}  // namespace loadlint::zones
