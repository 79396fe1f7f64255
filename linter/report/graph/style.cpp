#include "report/graph/style.h"

#include <fmt/format.h>

#include <map>

#include "report/terminal.h"

namespace loadlint::graph_style {
namespace {

constexpr std::string_view plain_line = "#57606a";
constexpr std::string_view bold_line = "#0b5cd5";
constexpr Colours level_colours[] = {{"#eee3ff", "#7a4bd1"}, {"#ffe9b3", "#b26a00"}, {"#ffd6d6", "#cf222e"}};

}  // namespace

Colours colours_of(const DrawnNode& node) {
    const bool holds_data = node.shape == NodeShape::table || node.shape == NodeShape::view;
    Colours colours{holds_data ? "#e6f4ea" : "#f6f8fa", plain_line};
    if (const auto level = highest_level(node.marks)) colours = level_colours[static_cast<std::size_t>(*level)];
    if (is_bold(node)) colours.line = bold_line;
    return colours;
}

std::string_view colour_of(const DrawnEdge& edge) {
    if (const auto level = highest_level(edge.marks)) return level_colours[static_cast<std::size_t>(*level)].line;
    return edge.is_on_critical_path ? bold_line : plain_line;
}

std::vector<std::string> lines_of(const std::string& first, const std::vector<std::string>& details,
                                  const std::vector<Mark>& marks) {
    std::vector<std::string> lines;
    const auto add = [&](const std::string& text) {
        if (!text.empty()) lines.push_back(printable(text));
    };
    add(first);
    for (const std::string& detail : details) add(detail);
    std::map<std::string_view, Level> rules;
    for (const Mark& mark : marks) rules[mark.rule] = std::max(rules[mark.rule], mark.level);
    for (const auto& [rule, level] : rules) add(fmt::format("{}: {}", name_of(level), rule));
    return lines;
}

}  // namespace loadlint::graph_style
