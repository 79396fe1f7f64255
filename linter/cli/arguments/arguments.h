#pragma once

#include <string>
#include <vector>

#include "cli/commands.h"

namespace loadlint {

/// Throws a `UsageError` that suggests the nearest valid command, option or value.
CliCommand parse_arguments(const std::vector<std::string>& arguments);

}  // namespace loadlint
