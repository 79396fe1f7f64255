#pragma once

#include <span>

#include "readers/cds/parser.h"

namespace loadlint::cds {

/// Adds the facts of the view that `nodes` are the parse of. Throws `ReadError`.
void add_view(std::span<const Node> nodes, FileModel& file);

}  // namespace loadlint::cds
