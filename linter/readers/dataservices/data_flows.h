#pragma once

#include "readers/dataservices/repository.h"

namespace loadlint::dataservices {

/// Adds a data flow's facts: its `Load`, its `ds::DataFlow`, and the `RoutineSummary` that its callers resolve.
/// `datastores` are those of the same export, by their names in upper case.
void add_data_flow(const FlowDefinition& flow, const std::unordered_map<std::string, Datastore>& datastores,
                   FileModel& file);

}  // namespace loadlint::dataservices
