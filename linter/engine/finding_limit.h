#pragma once

#include "engine/workspace.h"
#include "model/results.h"

namespace loadlint {

/// Keeps the most severe findings of each file, up to `limits::findings_per_file`, and says where the rest start.
/// Syntax errors have a lower limit of their own.
/// The findings are sorted by file, and stay so.
void limit_findings(const Workspace& workspace, Results& results);

/// Undoes `limit_findings`, but for the order.
void lift_limits(Results& results);

}  // namespace loadlint
