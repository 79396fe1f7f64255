#pragma once

#include "engine/workspace.h"
#include "model/results.h"

namespace loadlint {

/// Makes notes of the findings in files that no deployment reads, and of the warnings in code that nobody wrote.
void excuse_undeployed(const Workspace& workspace, Results& results);

}  // namespace loadlint
