#pragma once

#include "model/file_model.h"

namespace loadlint::sqlscript {

/// Reads the SQLScript methods of an ABAP file, and its wait loops. A file with neither is none of ours.
void read_amdp(FileModel& file);

}  // namespace loadlint::sqlscript
