#pragma once

#include <optional>
#include <vector>

#include "model/syntax/routine.h"

namespace loadlint {

/// The variable that `expr` names as a whole, unless a column of that name may be meant.
const Variable* plain_variable(const Expr& expr);

/// Whether all that can read or write the routine's local variables is in sight.
bool shows_all_uses(const Routine& routine);

/// Whether the caller, or another routine, sees what is stored into the variable.
bool is_seen_outside(const Variable& variable, const Routine& routine);

/// Nothing if the variable is no parameter.
std::optional<std::uint32_t> place_among_parameters(const Variable& variable, const Routine& routine);

/// A literal, perhaps with a sign.
bool is_literal(const Expr& expr);

/// The operands of a CASE, of IFNULL or of their like, one of which becomes its value. Empty for anything else.
std::vector<const Expr*> alternatives_of(const Expr& expr);

}  // namespace loadlint
