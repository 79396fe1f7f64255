#include "analysis/zones/link/calls.h"

#include <unordered_set>

namespace loadlint::zones {
namespace {

/// Past these, all calls of a routine share one answer.
constexpr int deepest_call = 32;
constexpr std::size_t largest_summary = 512;

std::optional<std::uint32_t> position_in(const Signature& callee, const LinkedFile& file, const Node& argument) {
    if (argument.b == returned) return returned;
    std::size_t position = argument.b;
    if (argument.c != 0) {
        position =
            std::ranges::find(callee.parameters, file.names[argument.c], &Parameter::name) - callee.parameters.begin();
    }
    if (position >= callee.parameters.size()) return std::nullopt;
    return static_cast<std::uint32_t>(position);
}

bool is_output(const Signature& callee, std::uint32_t position) {
    return position == returned || callee.parameters[position].is_output;
}

}  // namespace

const std::vector<const Signature*>& Calls::callees(const LinkedFile& file, NodeId call) {
    const auto [entry, is_new] = callees_.try_emplace(file.vertex(call));
    if (is_new) {
        const Node& node = file.nodes[call];
        const ObjectName name{file.product, std::string(file.names[node.a]), std::string(file.names[node.b])};
        entry->second = project_.nearest<Signature>(name, file.file);
    }
    return entry->second;
}

std::vector<Place*> Calls::parameters(const LinkedFile& file, const Node& argument) {
    std::vector<Place*> found;
    for (const Signature* callee : callees(file, argument.a)) {
        const std::optional<std::uint32_t> position = position_in(*callee, file, argument);
        if (position && callee->parameters[*position].is_input) {
            found.push_back(&places_.parameter(NodeKind::input, *callee, *position, file));
        }
    }
    return found;
}

Place* Calls::output(const LinkedFile& file, const Node& argument) {
    const std::vector<const Signature*>& found = callees(file, argument.a);
    const std::optional<std::uint32_t> position =
        found.size() == 1 ? position_in(*found[0], file, argument) : std::nullopt;
    if (!position || !is_output(*found[0], *position)) return nullptr;
    return &places_.parameter(NodeKind::output, *found[0], *position, file);
}

void Calls::pass(const Input& input) {
    const LinkedFile& file = *input.file;
    const Node& argument = file.nodes[input.store->target];
    for (Place* parameter : parameters(file, argument)) {
        const VertexId slot = places_.slot(*parameter, file.names[argument.d]);
        graph_.vertices[slot].inputs.push_back(input);
        passed_[{file.vertex(argument.a), slot}] = input.from;
    }
}

void Calls::link_result(VertexId result, int depth) {
    if (depth > deepest_call || !is_linked_.try_emplace(result, false).second) return;
    Vertex& vertex = graph_.vertices[result];
    const LinkedFile& file = *vertex.file;
    const Node& argument = file.nodes[vertex.node->a];
    const VertexId earlier = file.vertex(vertex.node->b);
    const std::vector<const Signature*>& found = callees(file, argument.a);
    if (found.empty()) vertex.inputs.push_back({vertex.node->c != 0 ? earlier : file.vertex(unknown_zone)});

    for (const Signature* callee : found) {
        const std::optional<std::uint32_t> position = position_in(*callee, file, argument);
        if (!position || !is_output(*callee, *position)) {
            vertex.inputs.push_back({position ? earlier : file.vertex(unknown_zone)});
            continue;
        }
        Place& output = places_.parameter(NodeKind::output, *callee, *position, file);
        const Summary& summary = summary_of(places_.slot(output, file.names[argument.d]), *callee, depth);
        vertex.inputs.push_back({summary.rest});
        for (const VertexId input : summary.inputs) {
            const auto passed = passed_.find({file.vertex(argument.a), input});
            if (passed != passed_.end()) {
                vertex.inputs.push_back({passed->second});
            } else if (!graph_.vertices[input].slot->column.empty()) {
                // The table came through a `*`. A scalar that is missing here was a literal.
                vertex.inputs.push_back({input});
            }
        }
    }
    is_linked_[result] = true;
}

const Calls::Summary& Calls::summary_of(VertexId output, const Signature& routine, int depth) {
    const auto [entry, is_new] = summaries_.try_emplace(output, Summary{output});
    Summary& known = entry->second;
    if (!is_new || graph_.vertices[output].zone != nullptr || graph_.vertices[output].inputs.empty()) return known;

    Vertex rest;
    std::vector<VertexId> inputs;
    std::vector<Input> open = graph_.vertices[output].inputs;
    std::unordered_set<VertexId> seen;
    while (!open.empty()) {
        const VertexId id = open.back().from;
        open.pop_back();
        if (!seen.insert(id).second) continue;
        if (seen.size() > largest_summary) return known;
        const Vertex& vertex = graph_.vertices[id];
        const NodeKind kind = vertex.node == nullptr ? NodeKind::unknown : vertex.node->kind;
        if (kind == NodeKind::result) link_result(id, depth + 1);
        const auto linked = is_linked_.find(id);
        const bool is_own_input = kind == NodeKind::input && vertex.file->file == routine.where.file &&
                                  vertex.node->a == routine.number &&
                                  graph_.vertices[vertex.inputs[0].from].zone == nullptr;
        if (is_own_input) {
            inputs.push_back(vertex.inputs[0].from);
        } else if (kind == NodeKind::join || kind == NodeKind::candidate ||
                   (linked != is_linked_.end() && linked->second)) {
            open.insert(open.end(), vertex.inputs.begin(), vertex.inputs.end());
        } else {
            rest.inputs.push_back({id});
        }
    }
    return known = {graph_.add(std::move(rest)), std::move(inputs)};
}

}  // namespace loadlint::zones
