#pragma once

#include "model/file_model.h"

namespace loadlint::cdl {

/// Reads a CAP model in its JSON form, as `cds import` writes it for a remote service. Throws `ReadError`.
void read_csn(FileModel& file);

}  // namespace loadlint::cdl
