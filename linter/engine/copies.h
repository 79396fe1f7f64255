#pragma once

#include <vector>

#include "engine/workspace.h"

namespace loadlint {

/// Equal copies are one object and give one finding; the other copies become its related places.
/// `findings` is sorted by place.
void merge_copies(std::vector<Finding>& findings, const Workspace& workspace);

/// Gives each finding a name that survives moved code and fresh exports. `findings` is sorted by place.
void assign_fingerprints(std::vector<Finding>& findings, const Workspace& workspace);

}  // namespace loadlint
