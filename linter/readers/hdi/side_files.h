#pragma once

#include "model/file_model.h"

namespace loadlint::hdi {

/// Notes what a `.gitignore` or `package.json` says about sources that the project does not show. Such a file is not
/// checked, and keeps an empty `kind`. False for any other file.
bool read_side_file(FileModel& file);

}  // namespace loadlint::hdi
