#pragma once

#include "model/file_model.h"

namespace loadlint {

/// The index step's last part: adds a `Symbol` to `file.definitions` for each routine and view in the file's trees.
void define_routines(FileModel& file);

}  // namespace loadlint
