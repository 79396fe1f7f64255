#include "analysis/schedules/run_windows.h"

#include "analysis/chains/chain_graph.h"
#include "analysis/chains/nesting.h"
#include "analysis/schedules/durations.h"

namespace loadlint {
namespace {

RunWindow window_of(const Footprint& footprint, Duration begin, Duration end) {
    return {&footprint, begin, std::max(end, begin + Duration{1})};
}

const Chain* chain_started_by(const EffectiveSchedule& effective, const Project& project) {
    const Schedule& schedule = effective.schedule;
    if (schedule.calls.size() > 1) return nullptr;
    const ObjectName& name = schedule.calls.empty() ? schedule.name : schedule.calls.front().name;
    return resolve_chain(project, name, project.analysis<Footprints>().home_of(name, effective.viewpoint)).object;
}

}  // namespace

RunWindows run_windows_of(const EffectiveSchedule& effective, const Project& project) {
    const auto& footprints = project.analysis<Footprints>();
    const auto& durations = project.analysis<Durations>();
    const RunLength total = durations.of(effective.schedule, effective.viewpoint);
    const Footprint& whole = footprints.of(effective.schedule, effective.viewpoint);
    RunWindows result{{window_of(whole, {}, total.duration)}, total.unknown_because};

    const Chain* chain = chain_started_by(effective, project);
    if (chain == nullptr) return result;
    const std::string& owner = effective.schedule.name.owner;
    const RunLength& path = durations.through(*chain, owner, effective.viewpoint);
    const bool are_tasks_timed = path.unknown_because.empty();
    if (path.node_ends.empty() || (!are_tasks_timed && total.unknown_because.empty())) return result;

    // The chain may take longer or less long than its tasks together, and any task may be moved by that much.
    const Duration slack = total.duration - path.duration;
    const ChainGraph graph(*chain);
    const auto is_from_start = [&](const ChainEdge* edge) { return chain->nodes[edge->from].kind == NodeKind::start; };
    result.windows.clear();
    for (NodeIndex index = 0; index < chain->nodes.size(); ++index) {
        const ChainNode& node = chain->nodes[index];
        if (node.kind != NodeKind::task || node.is_skipped || !path.node_ends[index]) continue;
        const Duration end = *path.node_ends[index];
        const Duration begin = std::max(end - path.node_durations[index] + std::min(slack, {}), {});
        RunWindow window =
            window_of(footprints.of(node, *chain, owner), begin, std::min(end + std::max(slack, {}), total.duration));
        window.is_placed = are_tasks_timed || std::ranges::all_of(graph.inputs[index], is_from_start);
        result.windows.push_back(window);
    }
    return result;
}

}  // namespace loadlint
