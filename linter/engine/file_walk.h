#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/site.h"

namespace loadlint {

struct WalkOptions {
    std::span<const std::string> exclude;
    /// Leaves out the subfolders that have a loadlint.toml of their own.
    bool stops_at_nested_projects = false;
};

/// All relative to the root, and sorted.
struct FoundFiles {
    std::vector<std::string> paths;
    std::vector<std::string> nested_projects;
    /// What `exclude` left out. A folder ends with `/`.
    std::vector<std::string> excluded;
};

/// The files that could be ours. Honours `exclude`, and .gitignore for files that git does not track. Follows no link
/// to a folder. Naming a path overrides .gitignore but not `exclude`, because scripts name every changed file.
FoundFiles find_files(const Site& site, const WalkOptions& options);

/// Whether a pattern of `exclude` holds for `path`.
bool is_excluded(std::span<const std::string> exclude, std::string_view path);

}  // namespace loadlint
