#pragma once

#include "model/file_model.h"

/// The files that say how a module is deployed.
namespace loadlint::hdi {

void read_hdiconfig(FileModel& file);
void read_hdinamespace(FileModel& file);
void read_hdiignore(FileModel& file);

}  // namespace loadlint::hdi
