#pragma once

#include "analysis/loops/drift.h"
#include "analysis/loops/verdict.h"

namespace loadlint::loops {

/// Says in `endless` what the author most likely took for a bound on this pass, and why it is none.
void find_flaw(const LinkedLoop& loop, const ExitSlice& slice, const Pass& pass, Drifts& drifts, Endless& endless);

}  // namespace loadlint::loops
