#include "analysis/zones/collect/collect.h"

#include "model/file_model.h"

namespace loadlint::zones {
namespace {

bool can_be_called(const Routine& routine) {
    return !routine.name.name.empty() && routine.kind != RoutineKind::view && routine.kind != RoutineKind::trigger &&
           routine.kind != RoutineKind::library;
}

Signature signature_of(const Routine& routine, std::uint32_t number, const FileModel& file) {
    Signature signature{routine.name, file.at(routine.name_span), number};
    for (const Variable* parameter : routine.parameters) {
        const bool is_input = parameter->kind == VariableKind::in || parameter->kind == VariableKind::inout;
        signature.parameters.push_back({std::string(parameter->name.text), is_input, parameter->is_output()});
    }
    return signature;
}

}  // namespace

void collect(const FileModel& file, Facts& facts) {
    if (file.routines.empty()) return;
    FlowBuilder builder(file.id, file.routines.front().name.product);
    std::uint32_t number = 0;
    for (const Routine& routine : file.routines) {
        Values values(routine, number, file.text, builder);
        collect_stores(routine, number, values, builder);
        collect_uses(routine, values, builder);
        if (can_be_called(routine)) facts.add(signature_of(routine, number, file));
        ++number;
    }
    const Flows& flows = builder.flows;
    if (flows.stores.empty() && flows.uses.empty()) return;
    facts.add(pack(flows));
    const bool has_source = std::ranges::find(flows.nodes, NodeKind::source, &Node::kind) != flows.nodes.end();
    if (has_source || !file.settings->time_zones.empty()) facts.add(HasZones{file.id});
}

}  // namespace loadlint::zones
