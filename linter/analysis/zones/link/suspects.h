#pragma once

#include <vector>

#include "analysis/zones/zone_flows.h"
#include "model/project.h"

namespace loadlint::zones {

/// With the objects that synonyms stand for in their place. The names point into the project.
Flows unpack(const PackedFlows& packed, const Project& project);

/// The parts of the project's flows in which two zones may meet, with all that leads there. In file order.
///
/// Linking is costly, and most columns hold no time. So zones are first spread by bare names alone, as if all tables of
/// one name were one table, and all parameters of a routine one parameter. That can only bring too many zones together.
std::vector<Flows> suspect_flows(const Project& project);

}  // namespace loadlint::zones
