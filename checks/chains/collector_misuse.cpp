#include <fmt/format.h>

#include "analysis/effects/summaries.h"
#include "analysis/lineage/chain_plans.h"
#include "checks/rule.h"

namespace loadlint::checks::collector_misuse {
namespace {

using LinkPair = std::pair<const ChainEdge*, const ChainEdge*>;

/// Two inputs of a collector that exclude each other, or two that do not.
std::optional<LinkPair> find_inputs(const ChainPlan& plan, NodeIndex collector, bool are_exclusive) {
    const ChainOrder& order = *plan.order;
    std::vector<const ChainEdge*> inputs = plan.graph.inputs[collector];
    std::erase_if(inputs,
                  [&](const ChainEdge* in) { return !order.is_reached(in->from) || order.never_runs(in->from); });
    for (std::size_t second = 1; second < inputs.size(); ++second) {
        for (std::size_t first = 0; first < second; ++first) {
            const ChainEdge& a = *inputs[first];
            const ChainEdge& b = *inputs[second];
            const bool is_repeat = a.from == b.from && a.branch == b.branch;
            if (!is_repeat && order.exclude_each_other(a, b) == are_exclusive) return LinkPair{&a, &b};
        }
    }
    return std::nullopt;
}

/// The first load that runs again each time the collector fires.
std::optional<NodeIndex> repeated_load(const ChainPlan& plan, NodeIndex collector) {
    std::vector<bool> is_repeated(plan.chain.nodes.size());
    is_repeated[collector] = true;
    for (const NodeIndex index : plan.order->nodes()) {
        const ChainNode& node = plan.chain.nodes[index];
        if (!is_repeated[index] || node.kind == NodeKind::first_of) continue;
        if (const Footprint* footprint = plan.footprints[index]) {
            const bool may_load = !footprint->fills.empty() || !footprint->unknown_writes.empty();
            if (node.task.kind == TaskKind::load || (node.task.kind == TaskKind::chain && may_load)) return index;
        }
        for (const NodeIndex next : plan.graph.successors[index]) is_repeated[next] = true;
    }
    return std::nullopt;
}

/// A link or a step of an unknown kind may part the ways to the collector.
bool follows_unknown_fork(const ChainPlan& plan, NodeIndex collector) {
    return std::ranges::any_of(plan.chain.edges, [&](const ChainEdge& edge) {
        const NodeKind kind = plan.chain.nodes[edge.from].kind;
        const bool is_unknown = edge.condition == EdgeCondition::unknown || kind == NodeKind::opaque ||
                                (kind == NodeKind::decision && edge.branch.empty());
        return is_unknown && plan.graph.outputs[edge.from].size() > 1 && plan.order->leads_to(edge.from, collector);
    });
}

void add(const ChainPlan& plan, NodeIndex collector, LinkPair inputs, std::string message, std::string help,
         Report& report) {
    const FileId file = plan.chain.where.file;
    report.add({.where = plan.place(collector),
                .object = plan.chain.name.name,
                .message = std::move(message),
                .help = std::move(help),
                .construct = plan.title(collector),
                .related = {{{file, inputs.first->span}, "one input"}, {{file, inputs.second->span}, "the other"}}});
}

std::string branches_of(const ChainPlan& plan, LinkPair inputs) {
    if (inputs.first->from == inputs.second->from) return "two branches of " + plan.title(inputs.first->from);
    return fmt::format("{} and {}", plan.title(inputs.first->from), plan.title(inputs.second->from));
}

void judge_or(const ChainPlan& plan, NodeIndex collector, Report& report) {
    const auto inputs = find_inputs(plan, collector, false);
    const auto load = inputs ? repeated_load(plan, collector) : std::nullopt;
    if (!load) return;
    if (follows_unknown_fork(plan, collector)) {
        return report.not_checked(plan.place(collector), plan.chain.name.name,
                                  "the ways to an OR part on a condition that loadlint does not know");
    }
    add(plan, collector, *inputs,
        fmt::format("an OR in {} fires after each of {}, which can both run, so {} starts more than once",
                    plan.chain.name.name, branches_of(plan, *inputs), plan.title(*load)),
        "use an AND to wait for all the branches, or an EXOR to go on after the first", report);
}

void judge_and(const ChainPlan& plan, NodeIndex collector, Report& report) {
    const auto inputs = plan.order->never_runs(collector) ? find_inputs(plan, collector, true) : std::nullopt;
    if (!inputs) return;
    add(plan, collector, *inputs,
        fmt::format("an AND in {} waits for {}, which exclude each other, so it never fires", plan.chain.name.name,
                    branches_of(plan, *inputs)),
        "join alternative branches with an OR or an EXOR", report);
}

void check(const Project& project, Report& report) {
    for (const Chain& chain : project.all<Chain>()) {
        const auto is_collector = [](const ChainNode& node) {
            return node.kind == NodeKind::each_of || node.kind == NodeKind::all_of;
        };
        if (std::ranges::none_of(chain.nodes, is_collector)) continue;
        const ChainPlan& plan = project.analysis<ChainPlans>().of(chain);
        if (!plan.order) {
            report.not_checked(chain.where, chain.name.name, plan.lack_of_order());
            continue;
        }
        for (const NodeIndex node : plan.order->nodes()) {
            if (chain.nodes[node].kind == NodeKind::each_of) judge_or(plan, node, report);
            if (chain.nodes[node].kind == NodeKind::all_of) judge_and(plan, node, report);
        }
    }
}

}  // namespace

extern const Rule rule{.level = Level::warning, .collectors = {collect_summaries}, .check_project = check};

}  // namespace loadlint::checks::collector_misuse
