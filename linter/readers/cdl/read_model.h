#pragma once

#include "model/cdl/source.h"
#include "model/file_model.h"

namespace loadlint::cdl {

/// Reads a file of CAP CDS or HANA CDS. Throws `ReadError`.
void read_model(FileModel& file, Dialect dialect);

}  // namespace loadlint::cdl
