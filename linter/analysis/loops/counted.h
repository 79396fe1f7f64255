#pragma once

#include "analysis/loops/exit_slice.h"

namespace loadlint::loops {

/// The commonest loop, seen in one walk however many paths it has: the head compares a counter with a fixed limit,
/// every path steps the counter towards it, and nothing else assigns it.
bool is_plainly_counted(const LinkedLoop& loop, const ExitSlice& slice);

}  // namespace loadlint::loops
