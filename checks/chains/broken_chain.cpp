#include <fmt/format.h>

#include <unordered_map>

#include "analysis/chains/chain_graph.h"
#include "analysis/chains/nesting.h"
#include "checks/chains/task_references.h"
#include "checks/rule.h"
#include "source/text.h"

namespace loadlint::checks::broken_chain {
namespace {

/// The faults of one chain's nodes and links.
class GraphJudge {
public:
    GraphJudge(const Chain& chain, Report& report) : chain_(chain), graph_(chain), report_(report) {}

    void judge() {
        find_dangling_links();
        const std::vector<NodeIndex> repeats = find_repeated_ids();
        if (graph_.starts.size() != 1) report_starts();
        if (!graph_.starts.empty()) find_unreached(repeats);
        for (const Component& component : components_of(graph_.successors)) {
            if (component.is_cycle) report_cycle(component.members);
        }
    }

private:
    void add(Span span, std::string_view fault, std::string help, std::string construct,
             std::vector<Related> related = {}) {
        report_.add({.where = {chain_.where.file, span},
                     .object = chain_.name.name,
                     .message = fmt::format("{} {}", chain_.name.name, fault),
                     .help = std::move(help),
                     .construct = std::move(construct),
                     .related = std::move(related)});
    }

    std::vector<Related> all_but_first(const std::vector<NodeIndex>& nodes, const std::string& message) const {
        std::vector<Related> related;
        for (std::size_t i = 1; i < nodes.size() && i <= most_related_nodes; ++i)
            related.push_back({place_of(chain_, nodes[i]), message});
        return related;
    }

    void find_dangling_links() {
        for (const DanglingLink& link : chain_.dangling_links) {
            const std::string missing =
                link.missing_id.empty() ? "no node" : fmt::format("node {}, which does not exist", link.missing_id);
            const std::string ends = link.from
                                         ? fmt::format("from {} to {}", title_of(chain_.nodes[*link.from]), missing)
                                     : link.to ? fmt::format("to {} from {}", title_of(chain_.nodes[*link.to]), missing)
                                               : fmt::format("from {}", missing);
            add(link.span, "has a link " + ends, "remove the link, or add the missing task", "link " + link.missing_id);
        }
    }

    std::vector<NodeIndex> find_repeated_ids() {
        std::vector<NodeIndex> repeats;
        if (!chain_.behaviour.has_node_ids) return repeats;
        std::unordered_map<std::string_view, NodeIndex> first_with;
        for (NodeIndex index = 0; index < chain_.nodes.size(); ++index) {
            const ChainNode& node = chain_.nodes[index];
            const auto [first, is_new] = first_with.try_emplace(node.id, index);
            if (is_new) continue;
            repeats.push_back(index);
            add(node.span,
                fmt::format("gives the ID {} to both {} and {}", node.id, title_of(chain_.nodes[first->second]),
                            title_of(node)),
                "give each node an ID of its own, and mend the links", "id " + node.id,
                {{place_of(chain_, first->second), "the first node with this ID"}});
        }
        return repeats;
    }

    void report_starts() {
        const std::vector<NodeIndex>& starts = graph_.starts;
        if (starts.empty()) {
            return add(chain_.where.span, "has no start node, so none of its tasks runs",
                       "add a start node, and link it to the first tasks", "start");
        }
        add(chain_.nodes[starts[1]].span, fmt::format("has {} start nodes", starts.size()),
            "keep one, and link it to all the first tasks", "start", {{place_of(chain_, starts[0]), "the first"}});
    }

    /// What lies behind a dangling link or a repeated ID is a part of that fault.
    void find_unreached(std::vector<NodeIndex> sources) {
        std::ranges::copy(graph_.starts, std::back_inserter(sources));
        for (const DanglingLink& link : chain_.dangling_links) {
            if (link.to) sources.push_back(*link.to);
        }
        const std::vector<bool> is_reached = reached_from(graph_.successors, sources);
        std::vector<NodeIndex> loose;
        for (NodeIndex index = 0; index < chain_.nodes.size(); ++index) {
            if (!is_reached[index]) loose.push_back(index);
        }
        if (loose.empty()) return;
        const bool is_one = loose.size() == 1;
        add(chain_.nodes[loose.front()].span,
            fmt::format("never runs {}: no links lead there from the start", listed(titles_of(chain_, loose))),
            is_one ? "link it to the task that it should follow, or remove it"
                   : "link them to the tasks that they should follow, or remove them",
            "unreached", all_but_first(loose, "not reached either"));
    }

    void report_cycle(const std::vector<NodeIndex>& members) {
        const std::vector<std::string> titles = titles_of(chain_, members);
        add(chain_.nodes[members.front()].span,
            fmt::format("has a cycle: {} {}", listed(titles),
                        members.size() == 1 ? "waits for itself" : "wait for each other"),
            "remove the link that leads back", "cycle " + std::ranges::min(titles),
            all_but_first(members, "part of the cycle"));
    }

    const Chain& chain_;
    ChainGraph graph_;
    Report& report_;
};

void report_loop(const std::vector<ChainCall>& loop, Report& report) {
    std::vector<std::string> names;
    std::vector<Related> related;
    for (const ChainCall& call : loop) {
        if (names.empty() || names.back() != call.caller->name.name) names.push_back(call.caller->name.name);
        if (&call == &loop.front() || related.size() == most_related_nodes) continue;
        related.push_back({place_of(*call.caller, call.node),
                           fmt::format("{} runs {}", call.caller->name.name, call.callee->name.name)});
    }
    const Chain& first = *loop.front().caller;
    report.add({
        .where = place_of(first, loop.front().node),
        .object = first.name.name,
        .message = fmt::format("{} {}, so no run can complete", listed(names),
                               names.size() == 1 ? "runs itself" : "run each other"),
        .help = "remove the task that leads back, or move the shared tasks into a chain of their own",
        .construct = "nesting",
        .level = first.behaviour.refuses_recursion ? Level::error : Level::warning,
        .related = std::move(related),
    });
}

void check(const Project& project, Report& report) {
    for (const Chain& chain : project.all<Chain>()) {
        if (chain.has_topology) {
            GraphJudge(chain, report).judge();
        } else {
            report.not_checked(chain.where, chain.name.name, std::string(lack_of_steps));
        }
    }
    check_task_references(project, report);
    for (const std::vector<ChainCall>& loop : project.analysis<ChainNesting>().loops()) report_loop(loop, report);
}

}  // namespace

extern const Rule rule{.level = Level::error, .check_project = check};

}  // namespace loadlint::checks::broken_chain
