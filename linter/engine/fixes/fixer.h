#pragma once

#include <string>
#include <vector>

#include "engine/fixes/draft.h"
#include "engine/workspace.h"

namespace loadlint {

enum class FixSafety : std::uint8_t { safe_only, also_unsafe };

struct FixedFile {
    FileId id{};
    std::string original_bytes;
    /// Without any fix, `fix_count` is 0.
    Draft draft;
    /// Why fixes were left out. Empty if none was.
    std::string obstacle;
};

/// Fixes the named source files of a refreshed workspace, round after round until nothing is left to fix. Writes
/// nothing: the workspace is left refreshed, with the drafts as unsaved bytes.
std::vector<FixedFile> fix_in_memory(Workspace& workspace, FixSafety safety);

/// Replaces the file in one step. Throws `UsageError`, also if it was changed since it was read.
void save(const FixedFile& fixed, const Workspace& workspace);

}  // namespace loadlint
