#pragma once

#include "model/syntax/expression.h"

namespace loadlint {

/// The value of a call's argument, without its `name =>`.
inline const Expr& argument_value(const Expr& argument) {
    return argument.kind == ExprKind::named_argument && !argument.operands.empty() ? *argument.operands[0] : argument;
}

}  // namespace loadlint
