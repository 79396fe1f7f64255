#pragma once

#include "model/file_model.h"

namespace loadlint {

/// Gives every table, column and call of the file's routines its meaning, and every expression its type. The answers
/// are described in bindings.h. `file.symbols` must be set.
void bind_file(FileModel& file);

/// The index step: adds a symbol for each routine and view that the file's trees define.
void define_routines(FileModel& file);

}  // namespace loadlint
