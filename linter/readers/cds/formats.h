#pragma once

#include "model/file_model.h"

namespace loadlint::cds {

/// For a suffix that also serves other languages, or other ABAP objects. `file.kind` stays empty if it is no CDS.
void read_if_cds(FileModel& file);

}  // namespace loadlint::cds
