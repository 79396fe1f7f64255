#include "cli/output_file.h"

#include <fmt/core.h>

#include "source/errors.h"
#include "source/files.h"

namespace loadlint {

void write_output_file(const Workspace& workspace, const std::filesystem::path& output, std::string_view text) {
    std::vector<std::filesystem::path> inputs{workspace.site().configuration_file.value_or("")};
    for (const WorkspaceFile& file : workspace.files()) {
        if (!file.result.kind.empty()) inputs.push_back(workspace.site().root / file.path);
    }
    for (const std::filesystem::path& input : inputs) {
        std::error_code missing;
        if (std::filesystem::equivalent(input, output, missing))
            throw UsageError(fmt::format("--output would overwrite {}, which is an input", output.generic_string()));
    }
    write_atomically(output, text);
}

}  // namespace loadlint
