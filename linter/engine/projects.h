#pragma once

#include <span>
#include <vector>

#include "engine/workspace.h"

namespace loadlint {

/// A workspace for each project that `options.paths` reach: the one that each path lies in, and those below the
/// folders. With `options.configuration_file` there is only one. Throws `UsageError`.
std::vector<Workspace> open_projects(const WorkspaceOptions& options);

/// The same for whole runs over the folders of `others`, as they are in `options.source`.
std::vector<Workspace> open_whole_projects(std::span<const Workspace> others, const WorkspaceOptions& options);

}  // namespace loadlint
