#pragma once

#include <string>
#include <string_view>

#include "engine/fixes/fixer.h"

namespace loadlint {

/// The changes to one file, for `git apply`. Passwords are masked, and what a terminal or a CI log would act on is
/// shown as a look-alike.
std::string unified_diff(const FixedFile& file, std::string_view path);

}  // namespace loadlint
