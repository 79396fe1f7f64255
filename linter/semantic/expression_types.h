#pragma once

#include "model/syntax/routine.h"

namespace loadlint {

/// The type of an expression that is no column and no call, from those of its operands. Null if it is not known.
const DataType* computed_type(const Expr& expr, Arena& arena);

}  // namespace loadlint
