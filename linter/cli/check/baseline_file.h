#pragma once

#include <span>

#include "cli/commands.h"

namespace loadlint {

/// Carries out `--write-baseline`: accepts all findings, which become suppressed ones. `results` has an item for each
/// workspace. Throws `UsageError`.
void write_baseline(const CheckCommand& command, std::span<const Workspace> workspaces, std::span<Results> results,
                    Console& console);

}  // namespace loadlint
