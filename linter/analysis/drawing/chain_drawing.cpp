#include "analysis/drawing/chain_drawing.h"

#include <fmt/format.h>

#include <set>

#include "analysis/chains/chain_graph.h"
#include "analysis/loads/loads.h"
#include "semantic/symbol_index.h"
#include "source/text.h"

namespace loadlint {
namespace {

/// "TRANSFORMATION_FLOWS" becomes "transformation flow".
std::string kind_in_words(const Task& task) {
    static const std::map<std::string_view, std::string_view> known{
        {"DTP_LOAD", "DTP"}, {"DTP_ADSO", "DTP"}, {"ADSOACT", "activation"}, {"ABAP", "ABAP program"}};
    if (const auto found = known.find(task.type); found != known.end()) return std::string(found->second);
    std::string words = lower(task.type);
    if (!task.activity.empty() && words.ends_with('s')) words.pop_back();
    if (!is_one_of(task.activity, {"", "EXECUTE", "RUN_CHAIN"})) words += ": " + lower(task.activity);
    std::ranges::replace(words, '_', ' ');
    return words;
}

DrawnNode drawn_node(const ChainNode& node) {
    switch (node.kind) {
        case NodeKind::start: return {NodeShape::start, "start"};
        case NodeKind::all_of: return {NodeShape::junction, "AND"};
        case NodeKind::first_of: return {NodeShape::junction, "EXOR"};
        case NodeKind::each_of: return {NodeShape::junction, "OR"};
        case NodeKind::decision: return {NodeShape::decision, node.id};
        case NodeKind::opaque: return {NodeShape::junction, node.task.type.empty() ? title_of(node) : node.task.type};
        case NodeKind::task: break;
    }
    DrawnNode drawn{node.task.kind == TaskKind::chain ? NodeShape::chain : NodeShape::task, title_of(node)};
    if (!node.task.type.empty()) drawn.details.push_back(kind_in_words(node.task));
    if (node.ignores_failure) drawn.details.emplace_back("ignores errors");
    if (node.is_skipped) drawn.details.emplace_back("skipped");
    return drawn;
}

/// Of a task that starts a flow, a view or a chain. Programs and the like have no export.
bool lacks_export(const ChainNode& node, const Chain& chain, const Project& project) {
    const FileId file = chain.where.file;
    if (node.kind != NodeKind::task || node.object.name.empty()) return false;
    switch (node.task.kind) {
        case TaskKind::load:
            return project.analysis<Loads>().by_name.nearest(node.object, file).empty() &&
                   project.nearest<Runnable>(node.object, file).empty();
        case TaskKind::chain: return project.nearest<Chain>(node.object, file).empty();
        case TaskKind::snapshot:
            return project.symbols().resolve(node.object, kinds::relation, file).definitions().empty();
        default: return false;
    }
}

std::string label_for(const ChainEdge& edge, const ChainNode& from) {
    if (edge.condition == EdgeCondition::on_failure) return "on failure";
    if (from.kind == NodeKind::decision) return edge.branch;
    if (from.kind != NodeKind::task || edge.condition == EdgeCondition::on_success) return {};
    return edge.condition == EdgeCondition::always ? "even on failure" : "unknown condition";
}

std::string in_words(const RunLength& length) {
    return (length.unknown_because.empty() ? "" : "at least ") + describe(length.duration);
}

/// An export does not name its space, but the chain's schedule or log may.
std::string space_of(const Chain& chain, const Project& project, Viewpoint from) {
    if (!chain.name.owner.empty()) return chain.name.owner;
    std::set<std::string> spaces;
    for (const Schedule* schedule : from.nearest<Schedule>(chain.name, project)) spaces.insert(schedule->name.owner);
    for (const RunHistory* history : from.nearest<RunHistory>(chain.name, project)) spaces.insert(history->name.owner);
    return spaces.size() == 1 ? *spaces.begin() : "";
}

void add_durations(Drawing& drawing, const Chain& chain, const Project& project, Durations& durations) {
    const Viewpoint from{chain.where.file, chain.where.file};
    const std::string space = space_of(chain, project, from);
    for (NodeIndex index = 0; index < chain.nodes.size(); ++index) {
        const ChainNode& node = chain.nodes[index];
        if (node.kind != NodeKind::task || node.object.name.empty()) continue;
        const RunLength length = durations.of(owned(node.object, space), node.task, from);
        if (length.duration > Duration{}) drawing.nodes[index].details.push_back(in_words(length));
    }
    const RunLength own = durations.of(owned(chain.name, space), {.kind = TaskKind::chain}, from);
    if (own.duration > Duration{} && own.source != RunLength::Source::longest_path)
        drawing.details.push_back("runs take " + in_words(own));

    const RunLength& critical = durations.through(chain, space, from);
    if (critical.duration == Duration{}) return;
    drawing.details.push_back("critical path " + in_words(critical));
    const std::vector<NodeIndex>& path = critical.path->nodes;
    std::set<std::pair<std::size_t, std::size_t>> steps;
    for (std::size_t i = 0; i < path.size(); ++i) {
        drawing.nodes[path[i]].is_on_critical_path = true;
        if (i > 0) steps.emplace(path[i - 1], path[i]);
    }
    for (DrawnEdge& edge : drawing.edges)
        edge.is_on_critical_path = !edge.is_error_path && steps.contains({edge.from, edge.to});
}

void add_dangling_links(Drawing& drawing, const Chain& chain, const FindingMarks& marks) {
    for (const DanglingLink& link : chain.dangling_links) {
        const std::size_t missing = drawing.nodes.size();
        drawing.nodes.push_back({.shape = NodeShape::missing,
                                 .title = "missing node " + link.missing_id,
                                 .marks = marks.at({chain.where.file, link.span})});
        if (link.from) drawing.edges.push_back({*link.from, missing});
        if (link.to) drawing.edges.push_back({missing, *link.to});
    }
}

/// The chain's findings that no node or link shows.
std::vector<Mark> marks_on_whole(const Drawing& drawing, std::vector<Mark> marks) {
    std::set<std::size_t> shown;
    const auto note = [&](const auto& parts) {
        for (const auto& part : parts) {
            for (const Mark& mark : part.marks) shown.insert(mark.finding);
        }
    };
    note(drawing.nodes);
    note(drawing.edges);
    std::erase_if(marks, [&](const Mark& mark) { return shown.contains(mark.finding); });
    return marks;
}

}  // namespace

Drawing draw_chain(const Chain& chain, const Project& project, const FindingMarks& marks, Durations& durations) {
    const FileId file = chain.where.file;
    Drawing drawing{.title = chain.name.qualified()};
    for (const ChainNode& node : chain.nodes) {
        DrawnNode& drawn = drawing.nodes.emplace_back(drawn_node(node));
        if (lacks_export(node, chain, project)) {
            drawn.shape = NodeShape::missing;
            drawn.details.emplace_back("not in the project");
        }
        drawn.marks = marks.at({file, node.span});
        if (node.kind == NodeKind::task && node.object.name != chain.name.name)
            std::ranges::copy(marks.on(node.object.name, file), std::back_inserter(drawn.marks));
    }
    for (const ChainEdge& edge : chain.edges) {
        drawing.edges.push_back({.from = edge.from,
                                 .to = edge.to,
                                 .label = label_for(edge, chain.nodes[edge.from]),
                                 .is_error_path = edge.condition == EdgeCondition::on_failure,
                                 .marks = marks.at({file, edge.span})});
    }
    add_durations(drawing, chain, project, durations);
    add_dangling_links(drawing, chain, marks);
    drawing.marks = marks_on_whole(drawing, marks.on(chain.name.name, file));
    return drawing;
}

}  // namespace loadlint
