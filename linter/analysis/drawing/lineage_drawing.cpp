#include "analysis/drawing/lineage_drawing.h"

#include <map>
#include <set>

#include "analysis/dependencies/impact.h"
#include "analysis/graphs/components.h"
#include "analysis/schedules/durations.h"
#include "model/chain.h"
#include "source/duration.h"

namespace loadlint {
namespace {

using GraphRole = DependencyGraph::Role;

NodeShape shape_of(const DependencyGraph::Node& node) {
    return node.role == GraphRole::table  ? NodeShape::table
           : node.role == GraphRole::view ? NodeShape::view
                                          : NodeShape::task;
}

class LineageDrawer {
public:
    LineageDrawer(const DependencyGraph& graph, const std::vector<DependencyGraph::NodeId>& focus,
                  const Project& project, const FindingMarks& marks)
        : graph_(graph), focus_(focus), project_(project), marks_(marks) {}

    Drawing draw() && {
        std::vector<const DependencyGraph::Use*> uses;
        for (const DependencyGraph::Use& use : graph_.uses) uses.push_back(&use);
        // Of several links between two boxes, the one that says most is drawn.
        std::ranges::stable_sort(uses, std::greater{},
                                 [](const auto* use) { return is_write(use->kind) ? use->kind : UseKind::reads; });
        for (const DependencyGraph::Use* use : uses) add(*use);
        for (DependencyGraph::NodeId id = 0; id < graph_.nodes.size(); ++id) {
            const bool is_data = graph_.nodes[id].role == GraphRole::table || graph_.nodes[id].role == GraphRole::view;
            const auto first = boxes_.lower_bound({id, std::nullopt});
            const bool is_drawn = first != boxes_.end() && first->first.first == id;
            if (!is_drawn && ((is_data && graph_.nodes[id].is_defined) || is_focus(id))) box_of(id, {});
        }
        for (const DependencyGraph::Use& use : graph_.uses) mark_task(use);
        return std::move(drawing_);
    }

private:
    bool is_focus(DependencyGraph::NodeId id) const { return std::ranges::count(focus_, id) > 0; }
    bool is_shown(DependencyGraph::NodeId id) const {
        const DependencyGraph::Node& node = graph_.nodes[id];
        return is_focus(id) || node.role == GraphRole::table || node.role == GraphRole::view ||
               (node.role == GraphRole::code && node.is_defined);
    }

    /// A load that copies several tables gets a box for each, so that no source seems to feed another's target.
    std::size_t box_of(DependencyGraph::NodeId id, std::optional<DependencyGraph::NodeId> lane) {
        const auto [box, is_new] = boxes_.try_emplace({id, lane}, drawing_.nodes.size());
        if (!is_new) return box->second;
        const DependencyGraph::Node& node = graph_.nodes[id];
        DrawnNode drawn{.shape = shape_of(node),
                        .title = node.name.qualified(),
                        .is_focus = is_focus(id),
                        .marks = marks_.on(node.name.name, node.where.file)};
        if (drawn.shape == NodeShape::task) {
            drawn.details = {node.noun};
            const Duration duration = durations_.of(node.name, {}, {node.where.file, node.where.file}).duration;
            if (duration > Duration{}) drawn.details.push_back(describe(duration));
        }
        drawing_.nodes.push_back(std::move(drawn));
        return box->second;
    }

    void add(const DependencyGraph::Use& use) {
        if (use.kind == UseKind::names || !is_shown(use.object) || !is_shown(use.user)) return;
        std::size_t to = box_of(use.user, use.lane);
        std::size_t from = box_of(use.object, {});
        if (is_write(use.kind)) std::swap(from, to);
        const std::string_view label = use.kind == UseKind::replaces ? "replaces"
                                       : use.kind == UseKind::clears ? "deletes"
                                       : use.kind == UseKind::calls  ? "called by"
                                                                     : "";
        if (links_.emplace(from, to).second) drawing_.edges.push_back({from, to, std::string(label)});
    }

    /// A chain is not drawn, so the findings at its tasks go to the objects that those run.
    void mark_task(const DependencyGraph::Use& use) {
        if (graph_.nodes[use.user].role != GraphRole::chain) return;
        for (auto box = boxes_.lower_bound({use.object, std::nullopt});
             box != boxes_.end() && box->first.first == use.object; ++box)
            std::ranges::copy(marks_.at(use.where), std::back_inserter(drawing_.nodes[box->second].marks));
    }

    const DependencyGraph& graph_;
    const std::vector<DependencyGraph::NodeId>& focus_;
    const Project& project_;
    const FindingMarks& marks_;
    Durations durations_{project_};
    Drawing drawing_{.title = "Table lineage", .runs_left_to_right = true};
    std::map<std::pair<DependencyGraph::NodeId, std::optional<DependencyGraph::NodeId>>, std::size_t> boxes_;
    std::set<std::pair<std::size_t, std::size_t>> links_;
};

/// The part of a lineage that leads to or from its focus.
Drawing around_focus(const Drawing& lineage) {
    std::vector<std::uint32_t> wanted;
    for (std::uint32_t index = 0; index < lineage.nodes.size(); ++index) {
        if (lineage.nodes[index].is_focus) wanted.push_back(index);
    }
    Successors forwards(lineage.nodes.size());
    Successors backwards(lineage.nodes.size());
    for (const DrawnEdge& edge : lineage.edges) {
        forwards[edge.from].push_back(static_cast<std::uint32_t>(edge.to));
        backwards[edge.to].push_back(static_cast<std::uint32_t>(edge.from));
    }
    const std::vector<bool> is_downstream = reached_from(forwards, wanted);
    const std::vector<bool> is_upstream = reached_from(backwards, wanted);

    Drawing part{.title = "Lineage of " + lineage.nodes[wanted[0]].title, .runs_left_to_right = true};
    std::vector<std::optional<std::size_t>> places(lineage.nodes.size());
    for (std::size_t index = 0; index < lineage.nodes.size(); ++index) {
        if (!is_downstream[index] && !is_upstream[index]) continue;
        places[index] = part.nodes.size();
        part.nodes.push_back(lineage.nodes[index]);
    }
    for (DrawnEdge edge : lineage.edges) {
        if (!places[edge.from] || !places[edge.to]) continue;
        edge.from = *places[edge.from];
        edge.to = *places[edge.to];
        part.edges.push_back(std::move(edge));
    }
    return part;
}

}  // namespace

Drawing draw_lineage(const DependencyGraph& graph, const std::vector<DependencyGraph::NodeId>& focus,
                     const Project& project, const FindingMarks& marks) {
    Drawing whole = LineageDrawer(graph, focus, project, marks).draw();
    return focus.empty() ? whole : around_focus(whole);
}

Drawing draw_column_lineage(const DependencyGraph& graph, const std::vector<DependencyGraph::NodeId>& focus,
                            const std::string& column) {
    Drawing drawing{.title = "Lineage of " + graph.nodes[focus[0]].name.qualified() + "." + column,
                    .runs_left_to_right = true};
    std::map<DependencyGraph::ColumnOf, std::size_t> boxes;
    const auto box_of = [&](const DependencyGraph::ColumnOf& at) {
        const auto [box, is_new] = boxes.try_emplace(at, drawing.nodes.size());
        if (is_new)
            drawing.nodes.push_back({shape_of(graph.nodes[at.node]), graph.nodes[at.node].name.qualified(), {at.name}});
        return box->second;
    };
    for (const DependencyGraph::NodeId id : focus) drawing.nodes[box_of({id, column})].is_focus = true;
    std::set<std::tuple<std::size_t, std::size_t, DependencyGraph::NodeId>> links;
    for (const DependencyGraph::Flow& flow : flows_around(graph, focus, column)) {
        const std::size_t from = box_of(flow.from);
        const std::size_t to = box_of(flow.to);
        if (from != to && links.emplace(from, to, flow.by).second)
            drawing.edges.push_back({from, to, flow.by == flow.to.node ? "" : graph.nodes[flow.by].name.name});
    }
    return drawing;
}

}  // namespace loadlint
