#pragma once

#include "checks/rule.h"

/// The rule for INSERT, UPSERT, UPDATE and MERGE. A trigger in any file may fill a column, so it takes both steps.
namespace loadlint::checks::null_into_key {

void collect_null_writes(const FileModel& file, Facts& facts);
void check_null_writes(const Project& project, Report& report);

}  // namespace loadlint::checks::null_into_key
