#pragma once

#include <vector>

#include "engine/workspace.h"
#include "model/file_model.h"
#include "model/finding.h"
#include "model/results.h"

namespace loadlint {

/// People keep their attempts in a `.sql` file and run one at a time. Makes notes of the findings in those.
void excuse_drafts(FileModel& file, std::vector<Finding>& findings);
/// The same for the findings of rules that span files, by the fact that the first call has left in each file.
void excuse_drafts(const Workspace& workspace, Results& results);

}  // namespace loadlint
