#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/drawing/drawing.h"

/// What the picture formats have in common.
namespace loadlint::graph_style {

struct Colours {
    std::string_view fill;
    std::string_view line;
};

/// By the highest finding, else by shape. The critical path keeps its line, so that both show.
Colours colours_of(const DrawnNode& node);
std::string_view colour_of(const DrawnEdge& edge);
inline bool is_bold(const DrawnNode& node) {
    return node.is_on_critical_path || node.is_focus;
}

/// The lines of a label, without control characters: the texts, then "warning: rule" for each rule, once.
std::vector<std::string> lines_of(const std::string& first, const std::vector<std::string>& details,
                                  const std::vector<Mark>& marks);

}  // namespace loadlint::graph_style
