#include <fmt/format.h>

#include <map>
#include <unordered_map>

#include "analysis/chains/chain_graph.h"
#include "analysis/chains/nesting.h"
#include "checks/rule.h"
#include "model/table.h"
#include "source/text.h"

namespace loadlint::checks::broken_chain {
namespace {

constexpr std::size_t most_related = 5;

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
        for (std::size_t i = 1; i < nodes.size() && i <= most_related; ++i)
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
        // BW's steps have no ID of their own.
        if (chain_.name.product == Product::bw) return repeats;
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
        if (&call == &loop.front() || related.size() == most_related) continue;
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
        // SAP does not say what Datasphere does with such chains.
        .level = first.name.product == Product::datasphere ? Level::warning : Level::error,
        .related = std::move(related),
    });
}

/// Finds Datasphere tasks that name their object wrongly. A missing object is no fault: exports leave them out.
class ReferenceJudge {
public:
    ReferenceJudge(const Project& project, Report& report) : project_(project), report_(report) {
        const auto add = [&](const ObjectName& name, Location where, std::string_view application) {
            if (name.product == Product::datasphere) objects_[upper(name.name)].push_back({&name, where, application});
        };
        for (const Chain& chain : project.all<Chain>()) add(chain.name, chain.where, "TASK_CHAINS");
        for (const Runnable& flow : project.all<Runnable>()) add(flow.name, flow.where, flow.task.type);
        for (const Table& table : project.all<Table>()) {
            // A stub of a shared object may stand for anything.
            if (table.is_complete) add(table.name, table.where, table.kind == TableKind::view ? "VIEWS" : "");
        }
    }

    void judge(const Chain& chain, const ChainNode& node) {
        static const std::map<std::string_view, std::string_view> misspelt{
            {"VIEW", "VIEWS"},
            {"TRANSFORMATION_FLOW", "TRANSFORMATION_FLOWS"},
            {"DATA_FLOW", "DATA_FLOWS"},
            {"REPLICATION_FLOW", "REPLICATION_FLOWS"},
            {"TASK_CHAIN", "TASK_CHAINS"},
            {"REMOTE_TABLE", "REMOTE_TABLES"}};
        const std::string& type = node.task.type;
        if (const auto right = misspelt.find(type); right != misspelt.end()) {
            return add(chain, node, fmt::format("with the application {}, which Datasphere does not have", type),
                       fmt::format("write {}", right->second));
        }
        const bool is_flow = is_one_of(type, {"TRANSFORMATION_FLOWS", "DATA_FLOWS", "REPLICATION_FLOWS"});
        if (node.task.activity == "RUN" && (is_flow || type == "TASK_CHAINS")) {
            return add(chain, node, fmt::format("with the activity RUN, which {} does not have", type),
                       is_flow ? "write EXECUTE" : "write RUN_CHAIN");
        }
        if (node.task.kind != TaskKind::unknown && node.object.owner == chain.name.owner) judge_object(chain, node);
    }

private:
    struct Object {
        const ObjectName* name;
        Location where;
        /// Empty for a table, which may be local or remote.
        std::string_view application;
    };

    void judge_object(const Chain& chain, const ChainNode& node) {
        const auto candidates = objects_.find(upper(node.object.name));
        if (candidates == objects_.end()) return;
        const bool wants_table = is_one_of(node.task.type, {"LOCAL_TABLE", "REMOTE_TABLES"});
        const Object* near_miss = nullptr;
        for (const Object& object : candidates->second) {
            if (!project_.in_one_scope(chain.where.file, object.where.file)) continue;
            const bool is_of_kind = node.task.type.empty() || object.application == (wants_table ? "" : node.task.type);
            const bool is_spelt_so = object.name->name == node.object.name;
            if (is_of_kind && is_spelt_so) return;
            if (is_spelt_so || (is_of_kind && near_miss == nullptr)) near_miss = &object;
        }
        if (near_miss == nullptr) return;
        std::vector<Related> related{{near_miss->where, "the object in the project"}};
        if (near_miss->name->name != node.object.name) {
            return add(chain, node, fmt::format("but the object is called {}", near_miss->name->name),
                       "names are case-sensitive; spell it as it is defined", std::move(related));
        }
        const std::string_view actual = near_miss->application;
        add(chain, node,
            fmt::format("as one of {}, but it is {}", node.task.type,
                        actual.empty() ? "a table" : fmt::format("one of {}", actual)),
            "correct the task's application or its object", std::move(related));
    }

    void add(const Chain& chain, const ChainNode& node, std::string_view fault, std::string help,
             std::vector<Related> related = {}) {
        report_.add({.where = {chain.where.file, node.span},
                     .object = chain.name.name,
                     .message = fmt::format("{} runs {} {}", chain.name.name, title_of(node), fault),
                     .help = std::move(help),
                     .construct = "task " + node.object.name,
                     .level = Level::warning,
                     .related = std::move(related)});
    }

    const Project& project_;
    Report& report_;
    /// By name in upper case.
    std::unordered_map<std::string, std::vector<Object>> objects_;
};

void check(const Project& project, Report& report) {
    if (project.all<Chain>().empty()) return;
    ReferenceJudge references(project, report);
    for (const Chain& chain : project.all<Chain>()) {
        if (!chain.has_topology) {
            report.not_checked(chain.where, chain.name.name, "the export lacks its steps; export the chain again");
            continue;
        }
        GraphJudge(chain, report).judge();
        for (const ChainNode& node : chain.nodes) {
            if (chain.name.product == Product::datasphere && node.kind == NodeKind::task) references.judge(chain, node);
        }
    }
    for (const std::vector<ChainCall>& loop : project.analysis<ChainNesting>().loops()) report_loop(loop, report);
}

}  // namespace

extern const Rule rule{.level = Level::error, .check_project = check};

}  // namespace loadlint::checks::broken_chain
