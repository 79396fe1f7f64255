#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/sources/file_source.h"
#include "engine/sources/git.h"

namespace loadlint {

/// The files of `tree`, which is a commit's or the index. The `index` tells which of them equal the files on the disk;
/// only the others are taken from git. What lies outside the repository comes from the disk. Throws `UsageError`.
std::shared_ptr<const FileSource> git_files(const Git& git, std::span<const GitEntry> tree,
                                            std::span<const GitEntry> index);

}  // namespace loadlint
