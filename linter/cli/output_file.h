#pragma once

#include <filesystem>
#include <string_view>

#include "engine/workspace.h"

namespace loadlint {

/// Writes what `--output` asks for. Throws `UsageError` rather than overwrite a file that the run has read.
void write_output_file(const Workspace& workspace, const std::filesystem::path& output, std::string_view text);

}  // namespace loadlint
