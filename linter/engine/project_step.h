#pragma once

#include "engine/workspace.h"
#include "model/results.h"

namespace loadlint {

/// The per-project step: runs the project checks on a refreshed workspace, and returns the findings that have a
/// location, primary or related, in a file that the user asked for.
Results judge(const Workspace& workspace, const Project& project);

}  // namespace loadlint
