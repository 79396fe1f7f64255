#pragma once

#include <vector>

#include "engine/workspace.h"

namespace loadlint {

/// A workspace for each project that `options.paths` reach: the one that each path lies in, and those below the
/// folders. With `options.configuration_file` there is only one. Throws `UsageError`.
std::vector<Workspace> open_projects(WorkspaceOptions options);

}  // namespace loadlint
