#include "analysis/drawing/lineage_drawing.h"

#include <set>

#include "analysis/graphs/components.h"
#include "analysis/loads/loads.h"
#include "analysis/schedules/durations.h"
#include "semantic/symbol_index.h"

namespace loadlint {
namespace {

class LineageDrawer {
public:
    LineageDrawer(const Project& project, const FindingMarks& marks) : project_(project), marks_(marks) {}

    Drawing draw() && {
        for (const Load& load : project_.analysis<Loads>().all) add_load(load);
        for (const RoutineSummary& routine : project_.all<RoutineSummary>()) add_routine(routine);
        for (const Symbol& table : project_.symbols().all()) {
            if (!kinds::relation.has(table.kind)) continue;
            DrawnNode& node = drawing_.nodes[data_node(table.name, table.where.file)];
            if (table.kind == SymbolKind::view) node.shape = NodeShape::view;
        }
        for (const Chain& chain : project_.all<Chain>()) mark_tasks_of(chain);
        return std::move(drawing_);
    }

private:
    /// Scope, product, whether it is code, and name.
    using Key = std::tuple<ScopeId, Product, bool, std::string>;

    /// The node of a name, which is new unless one has the same owner, or either has none.
    std::pair<std::size_t, bool> node_for(const ObjectName& name, FileId file, bool is_code) {
        auto& owners = nodes_[{project_.file(file).scope, name.product, is_code, name.name}];
        for (const auto& [owner, node] : owners) {
            if (owner == name.owner || owner.empty() || name.owner.empty()) return {node, false};
        }
        owners.emplace_back(name.owner, drawing_.nodes.size());
        drawing_.nodes.push_back({.shape = is_code ? NodeShape::task : NodeShape::table,
                                  .title = name.qualified(),
                                  .marks = marks_.on(name.name, file)});
        return {owners.back().second, true};
    }

    std::size_t data_node(const ObjectName& name, FileId file) { return node_for(name, file, false).first; }

    std::size_t code_node(const ObjectName& name, FileId file, const std::string& noun) {
        const auto [node, is_new] = node_for(name, file, true);
        if (!is_new) return node;
        drawing_.nodes[node].details = {noun};
        const Duration duration = durations_.of(name, {}, {file, file}).duration;
        if (duration > Duration{}) drawing_.nodes[node].details.push_back(describe(duration));
        return node;
    }

    void link(std::size_t from, std::size_t to, std::string label = {}) {
        if (from != to && links_.emplace(from, to).second) drawing_.edges.push_back({from, to, std::move(label)});
    }

    void add_effects(std::size_t node, const Effects& effects, FileId file) {
        for (const Reference& table : effects.reads) link(data_node(table.name, file), node);
        for (const Reference& table : effects.clears) link(node, data_node(table.name, file), "deletes");
        for (const Reference& table : effects.writes) link(node, data_node(table.name, file));
        for (const Reference& call : effects.calls) {
            const auto callee = project_.resolve<RoutineSummary>(call.name, file);
            if (callee && !callee->is_view) link(code_node(callee->name, file, "routine"), node, "called by");
        }
    }

    void add_load(const Load& load) {
        const FileId file = load.where.file;
        const std::size_t node = code_node(load.name, file, load.noun);
        for (const LoadTarget& target : load.targets) {
            if (target.mode == WriteMode::replace) link(node, data_node(target.table.name, file), "replaces");
        }
        add_effects(node, load.effects, file);
    }

    void add_routine(const RoutineSummary& routine) {
        const FileId file = routine.where.file;
        const Effects& effects = routine.effects;
        // The SQL inside a flow bears the flow's name, and the flow's effects cover it.
        if (project_.analysis<Loads>().by_name.resolve(routine.name, file)) return;
        const auto table = project_.symbols().resolve(routine.name, kinds::table_type, file);
        if (routine.is_view || (table && table->kind == SymbolKind::view)) {
            const std::size_t node = data_node(routine.name, file);
            drawing_.nodes[node].shape = NodeShape::view;
            add_effects(node, effects, file);
        } else if (!effects.reads.empty() || !effects.writes.empty() || !effects.calls.empty()) {
            add_effects(code_node(routine.name, file, "routine"), effects, file);
        }
    }

    /// A chain is not drawn, so the findings at its tasks go to the objects that those run.
    void mark_tasks_of(const Chain& chain) {
        const FileId file = chain.where.file;
        for (const ChainNode& task : chain.nodes) {
            const bool is_code = task.task.kind != TaskKind::snapshot && task.task.kind != TaskKind::clear;
            if (!nodes_.contains({project_.file(file).scope, task.object.product, is_code, task.object.name})) continue;
            const std::size_t node = node_for(task.object, file, is_code).first;
            std::ranges::copy(marks_.at({file, task.span}), std::back_inserter(drawing_.nodes[node].marks));
        }
    }

    const Project& project_;
    const FindingMarks& marks_;
    Durations durations_{project_};
    Drawing drawing_{.title = "Table lineage", .runs_left_to_right = true};
    std::map<Key, std::vector<std::pair<std::string, std::size_t>>> nodes_;
    std::set<std::pair<std::size_t, std::size_t>> links_;
};

}  // namespace

Drawing draw_lineage(const Project& project, const FindingMarks& marks) {
    return LineageDrawer(project, marks).draw();
}

std::optional<Drawing> lineage_around(const Drawing& lineage, std::string_view object) {
    const std::string qualified = "." + std::string(object);
    const auto is_wanted = [&](const DrawnNode& node) {
        return node.title == object || node.title.ends_with(qualified);
    };
    std::vector<std::uint32_t> wanted;
    for (std::uint32_t index = 0; index < lineage.nodes.size(); ++index) {
        if (is_wanted(lineage.nodes[index])) wanted.push_back(index);
    }
    if (wanted.empty()) return std::nullopt;

    Successors forwards(lineage.nodes.size());
    Successors backwards(lineage.nodes.size());
    for (const DrawnEdge& edge : lineage.edges) {
        forwards[edge.from].push_back(static_cast<std::uint32_t>(edge.to));
        backwards[edge.to].push_back(static_cast<std::uint32_t>(edge.from));
    }
    const std::vector<bool> is_downstream = reached_from(forwards, wanted);
    const std::vector<bool> is_upstream = reached_from(backwards, wanted);

    Drawing part{.title = "Lineage of " + std::string(object), .runs_left_to_right = true};
    std::vector<std::optional<std::size_t>> places(lineage.nodes.size());
    for (std::size_t index = 0; index < lineage.nodes.size(); ++index) {
        if (!is_downstream[index] && !is_upstream[index]) continue;
        places[index] = part.nodes.size();
        part.nodes.emplace_back(lineage.nodes[index]).is_focus = is_wanted(lineage.nodes[index]);
    }
    for (DrawnEdge edge : lineage.edges) {
        if (!places[edge.from] || !places[edge.to]) continue;
        edge.from = *places[edge.from];
        edge.to = *places[edge.to];
        part.edges.push_back(std::move(edge));
    }
    return part;
}

}  // namespace loadlint
