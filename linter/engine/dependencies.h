#pragma once

#include "analysis/dependencies/dependency_graph.h"
#include "engine/workspace.h"

namespace loadlint {

/// Binds all code of a refreshed workspace once more, for edges that a check has no use for. `project` is its `link()`.
DependencyGraph dependency_graph_of(const Workspace& workspace, const Project& project);

}  // namespace loadlint
