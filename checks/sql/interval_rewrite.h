#pragma once

#include <optional>
#include <string_view>

#include "model/finding.h"
#include "model/syntax/expression.h"

namespace loadlint::checks {

/// `x - INTERVAL '1' HOUR` as `ADD_SECONDS(x, -3600)`. Nothing unless the interval, which has a parent, is a whole
/// number of one unit that is added to or taken from one value.
std::optional<Fix> interval_as_call(const Expr& interval, std::string_view text);

}  // namespace loadlint::checks
