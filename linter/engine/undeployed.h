#pragma once

#include "engine/workspace.h"
#include "model/results.h"

namespace loadlint {

/// Makes notes of the findings in design-time files that no deployment reads.
void excuse_undeployed(const Workspace& workspace, Results& results);

}  // namespace loadlint
