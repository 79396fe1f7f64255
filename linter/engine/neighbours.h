#pragma once

#include "engine/workspace.h"
#include "model/results.h"

namespace loadlint {

/// Makes notes of the findings in each script that shows no sign of HANA, if its neighbours do not speak for HANA.
void heed_neighbours(const Workspace& workspace, Results& results);

/// Whether the file is a script that has a form of another database, and none that only HANA has.
bool has_foreign_form(const WorkspaceFile& file);

}  // namespace loadlint
