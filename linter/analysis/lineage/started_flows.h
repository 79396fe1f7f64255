#pragma once

#include <vector>

#include "model/load.h"
#include "model/project.h"

namespace loadlint {

/// The flowgraphs and replication tasks that `calls` start, through any procedures. Needs the collector
/// `collect_summaries`.
std::vector<const Load*> flows_started_by(const std::vector<Reference>& calls, const ObjectName& caller,
                                          const Project& project);

}  // namespace loadlint
