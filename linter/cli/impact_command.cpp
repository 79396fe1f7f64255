#include <map>

#include "analysis/dependencies/impact.h"
#include "cli/commands.h"
#include "engine/bound_file.h"
#include "engine/dependencies.h"
#include "model/results.h"
#include "report/impact_report.h"

namespace loadlint {
namespace {

/// Each object, and then those that are reached through it.
std::vector<const AffectedObject*> in_tree_order(const std::vector<AffectedObject>& affected) {
    std::map<DependencyGraph::NodeId, std::vector<const AffectedObject*>> children;
    std::vector<const AffectedObject*> waiting;
    for (auto object = affected.rbegin(); object != affected.rend(); ++object)
        (object->distance == 1 ? waiting : children[object->parent]).push_back(&*object);
    std::vector<const AffectedObject*> order;
    while (!waiting.empty()) {
        order.push_back(waiting.back());
        waiting.pop_back();
        std::ranges::copy(children[order.back()->node], std::back_inserter(waiting));
    }
    return order;
}

void add_unfollowed(const DependencyGraph& graph, const DependencyGraph::Node& subject, const Workspace& workspace,
                    ImpactReport& report) {
    const ScopeId scope = workspace.file(subject.where.file).scope;
    for (const DependencyGraph::Node& node : graph.nodes) {
        if (!node.doubt.empty() && node.name.product == subject.name.product &&
            workspace.file(node.where.file).scope == scope)
            report.not_checked.push_back({node.name.name, workspace.shown_path_of(node.where.file), node.doubt});
    }
    for (std::uint32_t id = 0; id < workspace.files().size(); ++id) {
        const WorkspaceFile& file = workspace.files()[id];
        if (file.scope != scope || (file.result.kind != "unreadable" && file.result.unread.empty())) continue;
        const std::string path = workspace.shown_path_of(FileId{id});
        report.not_checked.push_back(
            {path, path, file.result.unread.empty() ? "cannot be read" : "was not read: " + file.result.unread});
    }
}

}  // namespace

ExitStatus run(const ImpactCommand& command, Console& console) {
    Workspace workspace(command.workspace);
    workspace.refresh();
    workspace.save_cache();
    const DependencyGraph graph = dependency_graph_of(workspace, workspace.link());
    const std::vector<DependencyGraph::NodeId> objects = graph.nodes_called(command.object);

    ImpactReport report{graph.nodes[objects[0]].name.name,
                        command.column.empty() ? "" : graph.column_called(command.column, objects)};
    const std::vector<AffectedObject> affected = impact_of(graph, objects, report.column);
    std::map<FileId, ShownText> texts;
    for (const AffectedObject* object : in_tree_order(affected)) {
        const DependencyGraph::Node& node = graph.nodes[object->node];
        // A table does not use what is written into it, so its own definition is the place to look at.
        const Location where = node.role == DependencyGraph::Role::table ? node.where : object->where;
        auto text = texts.find(where.file);
        if (text == texts.end()) text = texts.try_emplace(where.file, text_or_nothing(workspace, where.file)).first;
        report.affected.push_back({node.name.name, node.noun, object->columns, object->distance,
                                   workspace.shown_path_of(where.file),
                                   text->second.position_of(where.span.begin).line});
    }
    add_unfollowed(graph, graph.nodes[objects[0]], workspace, report);
    console.out << (command.is_json ? impact_as_json(report) : impact_as_text(report));
    return ExitStatus::clean;
}

}  // namespace loadlint
