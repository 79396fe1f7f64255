#pragma once

#include "model/syntax/routine.h"

namespace loadlint {

/// Completes a routine that a reader has built: resolves variables and common table expressions by scope, links
/// every node to what holds it, and fills the routine's flat lists.
void link_tree(Routine& routine, Arena& arena);

}  // namespace loadlint
