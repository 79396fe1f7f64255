#pragma once

#include "readers/sdi/graph.h"

namespace loadlint::sdi {

/// Gives `routine` the statements that the flow stands for. Each target is a write, whose query has the nodes before it
/// as nested subqueries. `flow` has been through `read_expressions`.
void lower_flow(const Flow& flow, Routine& routine, Arena& arena);

}  // namespace loadlint::sdi
