#include "analysis/zones/collect/collect.h"

#include <set>

#include "model/file_model.h"

namespace loadlint::zones {
namespace {

std::set<std::string_view> zones_in(const Flows& flows, const Settings& settings) {
    std::set<std::string_view> zones;
    for (const Node& node : flows.nodes) {
        if (node.kind == NodeKind::source) zones.insert(flows.names[node.as<nodes::Source>().zone]);
    }
    // What is converted to UTC should be in some other zone, even if the code does not show which.
    if (std::ranges::count(flows.uses, UseKind::to_utc, &Use::kind) > 0) zones.emplace();
    for (const auto& [key, zone] : settings.time_zones) zones.insert(zone);
    return zones;
}

}  // namespace

void collect(const FileModel& file, Facts& facts) {
    if (file.routines.empty()) return;
    std::size_t expressions = 0;
    for (const Routine& routine : file.routines) expressions += routine.expressions.size();
    FlowBuilder builder(expressions);
    for (const Routine& routine : file.routines) {
        Values values(routine, file.text, builder);
        collect_stores(routine, values, builder);
        collect_uses(routine, values, builder);
    }
    const Flows flows = builder.finish();
    if (flows.stores.empty() && flows.uses.empty()) return;
    facts.add(PackedFlows{file.id, file.routines.front().name.product,
                          packing::pack(flows.names, flows.nodes, flows.stores, flows.uses)});
    for (const std::string_view zone : zones_in(flows, *file.settings)) facts.add(ZoneInUse{zone});
}

}  // namespace loadlint::zones
