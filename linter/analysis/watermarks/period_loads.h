#pragma once

#include <vector>

#include "model/syntax/routine.h"

namespace loadlint {

/// A loop that catches up from the highest value in its target, one period a pass, and that goes on to the next
/// period when one has failed. The next run starts above them both.
struct SkippedPeriod {
    /// The call of MAX that the loop starts from.
    const Expr* maximum = nullptr;
    /// Stores a period into the target.
    const Statement* write = nullptr;
    /// The test of a call's status, or the head of the handler, that lets the loop go on.
    Span passes_over;
};

/// At most one for a loop.
std::vector<SkippedPeriod> find_skipped_periods(const Routine& routine);

}  // namespace loadlint
