#pragma once

#include <filesystem>
#include <string_view>

#include "engine/workspace.h"

namespace loadlint {

/// Throws `UsageError` if writing `output`, as `option` asks, would overwrite a file that the run has read.
void require_not_an_input(const Workspace& workspace, std::string_view option, const std::filesystem::path& output);

}  // namespace loadlint
