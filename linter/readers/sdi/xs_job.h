#pragma once

#include "model/file_model.h"

namespace loadlint::sdi {

/// Adds a `Schedule` for each of the job's. Throws `ReadError`.
void read_xs_job(FileModel& file);

}  // namespace loadlint::sdi
