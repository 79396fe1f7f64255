#pragma once

#include "analysis/dependencies/dependency_graph.h"
#include "analysis/drawing/drawing.h"
#include "analysis/drawing/finding_marks.h"

namespace loadlint {

/// Tables and views, and the loads and routines between them: all of them, or what leads to or from `focus`.
Drawing draw_lineage(const DependencyGraph& graph, const std::vector<DependencyGraph::NodeId>& focus,
                     const Project& project, const FindingMarks& marks);

/// The columns that one column of `focus` is made from, and those that are made from it.
Drawing draw_column_lineage(const DependencyGraph& graph, const std::vector<DependencyGraph::NodeId>& focus,
                            const std::string& column);

}  // namespace loadlint
