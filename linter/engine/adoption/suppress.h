#pragma once

#include "engine/workspace.h"
#include "model/results.h"

namespace loadlint {

/// Moves the findings that a comment, a pragma or an `[[ignore]]` silences to `results.suppressed`. In a whole run, it
/// also adds the findings of `unused-suppression`.
void apply_suppressions(const Workspace& workspace, Results& results);

}  // namespace loadlint
