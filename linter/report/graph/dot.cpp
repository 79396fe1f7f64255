#include <fmt/format.h>

#include "report/escape.h"
#include "report/graph/render.h"
#include "report/graph/style.h"

namespace loadlint {
namespace {

/// Graphviz expands backslashes and character entities even in a quoted label.
std::string dot_label(const std::vector<std::string>& lines) {
    std::string label;
    for (const std::string& line : lines) {
        if (!label.empty()) label += "\\n";
        label += escaped(line, {{'"', "\\\""}, {'\\', "\\\\"}, {'&', "&amp;"}});
    }
    return '"' + label + '"';
}

std::string_view dot_shape(NodeShape shape) {
    constexpr std::string_view shapes[] = {"shape=oval",
                                           "shape=box",
                                           "shape=box, peripheries=2",
                                           "shape=hexagon",
                                           "shape=diamond",
                                           "shape=cylinder",
                                           R"(shape=box, style="filled,rounded")",
                                           R"(shape=box, style="filled,dashed")"};
    return shapes[static_cast<std::size_t>(shape)];
}

}  // namespace

std::string render_dot(const Drawing& drawing) {
    using namespace graph_style;
    std::string out = fmt::format(
        "digraph loadlint {{\n"
        "  graph [label={}, labelloc=t, rankdir={}, fontname=Helvetica];\n"
        "  node [style=filled, fontname=Helvetica, fontsize=11];\n"
        "  edge [fontname=Helvetica, fontsize=10];\n",
        dot_label(lines_of(drawing.title, drawing.details, drawing.marks)), drawing.runs_left_to_right ? "LR" : "TB");
    for (std::size_t index = 0; index < drawing.nodes.size(); ++index) {
        const DrawnNode& node = drawing.nodes[index];
        const Colours colours = colours_of(node);
        out += fmt::format("  n{} [label={}, {}, fillcolor=\"{}\", color=\"{}\"{}];\n", index,
                           dot_label(lines_of(node.title, node.details, node.marks)), dot_shape(node.shape),
                           colours.fill, colours.line, is_bold(node) ? ", penwidth=2.5" : "");
    }
    for (const DrawnEdge& edge : drawing.edges) {
        const std::vector<std::string> lines = lines_of(edge.label, {}, edge.marks);
        out +=
            fmt::format("  n{} -> n{} [color=\"{}\"{}{}{}];\n", edge.from, edge.to, colour_of(edge),
                        lines.empty() ? "" : ", label=" + dot_label(lines), edge.is_error_path ? ", style=dashed" : "",
                        edge.is_on_critical_path ? ", penwidth=2.5" : "");
    }
    return out + "}\n";
}

}  // namespace loadlint
