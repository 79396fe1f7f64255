#pragma once

#include "model/file_model.h"

namespace loadlint {

/// Gives a CDS file one routine for each definition that needs other objects, with those as its `requirements`. Which
/// they are follows from the whole model, so a reader cannot say. Does nothing to other files.
void add_cds_requirements(FileModel& file);

}  // namespace loadlint
