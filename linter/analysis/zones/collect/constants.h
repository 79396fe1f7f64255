#pragma once

#include <optional>

#include "analysis/columns/column_origins.h"
#include "analysis/flow/routine_context.h"

/// The arguments that say how a time is moved: an amount, or the name of a zone.
namespace loadlint::zones {

/// What a variable was last given, if that is certain; otherwise `expr` itself.
const Expr& through_variables(const Expr& expr, const RoutineContext& context);

/// The value of arithmetic on numbers, and on variables that hold such.
std::optional<double> constant_of(const Expr& expr, const RoutineContext& context);

/// Whether an amount may be the offset between two zones: it is measured, comes from a routine, or is named so.
bool may_be_offset(const Expr& amount, const RoutineContext& context);

}  // namespace loadlint::zones
