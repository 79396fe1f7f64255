#pragma once

#include <string>
#include <vector>

#include "engine/workspace.h"

namespace loadlint {

/// What share of the HANA objects that the project names have a definition, and what would close the gap. Empty if it
/// names none.
std::vector<std::string> name_coverage(const Workspace& workspace);

}  // namespace loadlint
