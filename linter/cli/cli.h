#pragma once

#include <string>
#include <vector>

#include "cli/console.h"

namespace loadlint {

/// The whole program. `arguments` leaves out the program's name.
ExitStatus run_cli(const std::vector<std::string>& arguments, Console& console);

}  // namespace loadlint
