#pragma once

#include "checks/rule.h"

namespace loadlint::checks::narrowing_mapping {

/// The rule for INSERT, UPSERT, UPDATE and MERGE.
void check_writes(const Routine& routine, const FileModel& file, Report& report);

}  // namespace loadlint::checks::narrowing_mapping
