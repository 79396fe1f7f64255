#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/finding.h"

namespace loadlint {

/// A finding, as a drawing shows it.
struct Mark {
    std::string rule;
    Level level = Level::warning;
    /// Its place among the findings that the drawing was made from.
    std::size_t finding = 0;
};

enum class NodeShape : std::uint8_t { start, task, chain, junction, decision, table, view, missing };

struct DrawnNode {
    NodeShape shape = NodeShape::task;
    std::string title;
    /// Further lines: what it is, how long it takes.
    std::vector<std::string> details;
    bool is_on_critical_path = false;
    /// The object that was asked for.
    bool is_focus = false;
    std::vector<Mark> marks;
};

struct DrawnEdge {
    /// Places in `Drawing::nodes`.
    std::size_t from = 0;
    std::size_t to = 0;
    /// Empty for the usual link.
    std::string label;
    /// A run in which nothing fails does not take it.
    bool is_error_path = false;
    bool is_on_critical_path = false;
    std::vector<Mark> marks;
};

/// A directed graph in no particular format. Its texts are users' names as they are, so a renderer escapes them.
struct Drawing {
    std::string title;
    std::vector<std::string> details;
    /// The findings on the whole.
    std::vector<Mark> marks;
    bool runs_left_to_right = false;
    std::vector<DrawnNode> nodes;
    std::vector<DrawnEdge> edges;
};

inline std::optional<Level> highest_level(const std::vector<Mark>& marks) {
    std::optional<Level> highest;
    for (const Mark& mark : marks) highest = std::max(highest, std::optional(mark.level));
    return highest;
}

}  // namespace loadlint
