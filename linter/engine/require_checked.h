#pragma once

#include "engine/workspace.h"
#include "model/results.h"

namespace loadlint {

/// Whether the gap fails the run.
bool is_required(const NotChecked& gap, const Configuration& configuration);

/// Adds the gaps that a rule under `require-checked` cannot notice by itself: that the project holds nothing for it to
/// judge, and that a file which it may need was not read. `results` is what `judge` gave.
void add_gaps_of_required_rules(const Workspace& workspace, Results& results);

}  // namespace loadlint
