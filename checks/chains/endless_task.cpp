#include <fmt/format.h>

#include "analysis/effects/summaries.h"
#include "analysis/lineage/chain_plans.h"
#include "analysis/schedules/scheduled_work.h"
#include "checks/rule.h"

namespace loadlint::checks::endless_task {
namespace {

/// The target that the task keeps replicating, or null.
const LoadTarget* endless_target(const Footprint& footprint) {
    if (footprint.load == nullptr) return nullptr;
    const std::vector<LoadTarget>& targets = footprint.load->targets;
    const auto found = std::ranges::find(targets, Extraction::continuous, &LoadTarget::extraction);
    return found == targets.end() ? nullptr : &*found;
}

/// `starter` is the chain that runs the task, or the scheduled object.
void judge(const Task& task, const Footprint& footprint, Location where, const ObjectName& starter, bool is_chained,
           Report& report) {
    const LoadTarget* target = endless_target(footprint);
    if (target == nullptr) {
        if (footprint.load == nullptr && task.type == "REPLICATION_FLOWS")
            report.not_checked(where, starter.name, footprint.unknown_writes);
        return;
    }
    const Load& load = *footprint.load;
    report.add({
        .where = where,
        .object = starter.name,
        .message = is_chained ? fmt::format(
                                    "{} waits for {}, which replicates changes on a delta interval and never completes",
                                    starter.name, load.name.name)
                              : fmt::format("{} is scheduled, but it replicates changes on a delta interval and never "
                                            "completes, so no later start runs",
                                            load.name.name),
        .help = fmt::format("set the flow's delta load to At Scheduled Time, or start it once {}",
                            is_chained ? "outside the chain" : "and delete the schedule"),
        .construct = load.name.name,
        .related = {{target->table.where, fmt::format("{} is loaded with Initial and Delta", target->table.name.name)}},
    });
}

void check(const Project& project, Report& report) {
    for (const ChainPlan& plan : project.analysis<ChainPlans>().all) {
        for (const NodeIndex task : plan.tasks)
            judge(plan.chain.nodes[task].task, plan.footprint(task), plan.place(task), plan.chain.name, true, report);
        if (!plan.order) report.not_checked(plan.chain.where, plan.chain.name.name, plan.lack_of_order());
    }
    for (const auto& [effective, footprint] : project.analysis<ScheduledWork>().all) {
        const Schedule& schedule = effective.schedule;
        judge(schedule.task, footprint, schedule.where, schedule.name, false, report);
    }
}

}  // namespace

extern const Rule rule{.level = Level::warning, .collectors = {collect_summaries}, .check_project = check};

}  // namespace loadlint::checks::endless_task
