#include "analysis/zones/link/calls.h"

#include <unordered_set>

#include "analysis/effects/project_effects.h"

namespace loadlint::zones {
namespace {

/// Past either limit, all calls of a routine share one answer.
constexpr int deepest_call = 32;
constexpr std::size_t largest_summary = 512;

std::optional<std::uint32_t> position_in(const RoutineSummary& callee, const LinkedFile& file,
                                         const nodes::Argument& argument) {
    return argument.position == returned ? returned
                                         : callee.place_of(file.names[argument.parameter], argument.position);
}

bool is_input(const RoutineSummary& callee, std::uint32_t position) {
    if (position == returned) return false;
    const ParameterMode mode = callee.parameters[position].mode;
    return mode == ParameterMode::in || mode == ParameterMode::inout;
}

bool is_output(const RoutineSummary& callee, std::uint32_t position) {
    return position == returned || callee.parameters[position].mode != ParameterMode::in;
}

}  // namespace

const std::vector<const RoutineSummary*>& Calls::callees(const LinkedFile& file, NodeId call) {
    const auto [entry, is_new] = callees_.try_emplace(file.vertex(call));
    if (is_new) {
        const auto callee = file.nodes[call].as<nodes::Call>();
        const ObjectName name{file.product, std::string(file.names[callee.owner]),
                              std::string(file.names[callee.name])};
        const std::string_view own_schema = file.names[callee.own_schema];
        if (const std::optional<Reference> called = called_object({name, {file.file, {}}}, own_schema, project_)) {
            entry->second =
                project_.by_name<RoutineSummary>().nearest(called->name, called->where.file, {.own_owner = own_schema});
        }
        std::erase_if(entry->second, [](const RoutineSummary* found) { return found->is_view; });
    }
    return entry->second;
}

std::vector<Holder*> Calls::parameters(const LinkedFile& file, const nodes::Argument& argument) {
    std::vector<Holder*> found;
    for (const RoutineSummary* callee : callees(file, argument.call)) {
        const std::optional<std::uint32_t> position = position_in(*callee, file, argument);
        if (position && is_input(*callee, *position)) {
            found.push_back(&slots_.parameter(NodeKind::input, *callee, *position, file));
        }
    }
    return found;
}

Holder* Calls::output(const LinkedFile& file, const nodes::Argument& argument) {
    const std::vector<const RoutineSummary*>& found = callees(file, argument.call);
    const std::optional<std::uint32_t> position =
        found.size() == 1 ? position_in(*found[0], file, argument) : std::nullopt;
    if (!position || !is_output(*found[0], *position)) return nullptr;
    return &slots_.parameter(NodeKind::output, *found[0], *position, file);
}

void Calls::pass(const Input& input) {
    const LinkedFile& file = *input.file;
    const auto argument = file.nodes[input.store->target].as<nodes::Argument>();
    for (Holder* parameter : parameters(file, argument)) {
        const VertexId slot = slots_.slot(*parameter, file.names[argument.column]);
        graph_.vertices[slot].inputs.push_back(input);
        passed_[{file.vertex(argument.call), slot}] = input.from;
    }
}

void Calls::link_result(VertexId result, int depth) {
    if (depth > deepest_call || !is_linked_.try_emplace(result, false).second) return;
    Vertex& vertex = graph_.vertices[result];
    const LinkedFile& file = *vertex.file;
    const auto fields = vertex.node->as<nodes::Result>();
    const auto argument = file.nodes[fields.argument].as<nodes::Argument>();
    const VertexId earlier = file.vertex(fields.earlier);
    const std::vector<const RoutineSummary*>& found = callees(file, argument.call);
    if (found.empty()) vertex.inputs.push_back({fields.keeps_earlier != 0 ? earlier : file.vertex(unknown_zone)});

    for (const RoutineSummary* callee : found) {
        const std::optional<std::uint32_t> position = position_in(*callee, file, argument);
        if (!position || !is_output(*callee, *position)) {
            vertex.inputs.push_back({position ? earlier : file.vertex(unknown_zone)});
            continue;
        }
        Holder& output = slots_.parameter(NodeKind::output, *callee, *position, file);
        const Summary& summary = summary_of(slots_.slot(output, file.names[argument.column]), *callee, depth);
        vertex.inputs.push_back({summary.rest});
        for (const VertexId input : summary.inputs) {
            const auto passed = passed_.find({file.vertex(argument.call), input});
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

const Calls::Summary& Calls::summary_of(VertexId output, const RoutineSummary& routine, int depth) {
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
                                  vertex.node->as<nodes::Parameter>().routine_offset == routine.where.span.begin &&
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
