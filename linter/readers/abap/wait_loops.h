#pragma once

#include "model/file_model.h"

namespace loadlint::abap {

/// If the file has a loop that waits, appends its units to `file.routines`. Loops that do not wait become FOR
/// loops, which no rule judges.
void read_wait_loops(FileModel& file);

}  // namespace loadlint::abap
