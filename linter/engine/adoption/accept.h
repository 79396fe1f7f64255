#pragma once

#include "engine/workspace.h"
#include "model/results.h"

namespace loadlint {

/// Moves the fingerprinted findings that the workspace's baseline accepts to `results.suppressed`. In a whole run, it
/// also lists the entries that match nothing.
void apply_baseline(const Workspace& workspace, Results& results);

/// The entries that would accept the findings of `results`, in their order.
std::vector<BaselineEntry> baseline_entries_for(const Workspace& workspace, Results& results);

}  // namespace loadlint
