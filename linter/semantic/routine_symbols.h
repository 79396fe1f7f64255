#pragma once

#include "model/file_model.h"

namespace loadlint {

/// The index step's last part: adds a `Symbol` to `file.definitions` for each routine and view in the file's trees.
void define_routines(FileModel& file);

/// As hidden columns without a type, so that a path along one is no unknown column.
void add_associations(std::vector<Column>& columns, List<Identifier> associations);

}  // namespace loadlint
