#pragma once

#include "engine/workspace.h"
#include "model/results.h"

namespace loadlint {

/// Moves the fingerprinted findings that the workspace's baseline accepts to `results.suppressed`. In a whole run, it
/// also lists the entries that match nothing.
void apply_baseline(const Workspace& workspace, Results& results);

/// The entry that would accept a finding of `results`.
BaselineEntry baseline_entry_for(const Finding& finding, const Workspace& workspace, const Results& results);

}  // namespace loadlint
