#pragma once

#include "model/file_model.h"

namespace loadlint::sqlscript {

/// Reads the SQLScript methods of an ABAP class. A class without any is none of ours.
void read_amdp(FileModel& file);

}  // namespace loadlint::sqlscript
