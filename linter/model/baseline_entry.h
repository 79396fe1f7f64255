#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/finding.h"

namespace loadlint {

inline constexpr int baseline_version = 1;

/// One accepted finding. The fingerprint matches it; the rest is for readers, and to tell equal faults apart.
struct BaselineEntry {
    /// The project's root as seen from the baseline's folder. Empty in the baseline of a single project.
    std::string project;
    std::string rule;
    std::string object;
    /// The file and its equal copies, relative to the project root.
    std::vector<std::string> paths;
    std::string fingerprint;
    /// Six hashes, separated by blanks: of the finding's line, the lines above and below it, its statement, that
    /// statement's start, and its first word and table. An entry without a level has only the first three.
    std::string context;
    /// The highest level that the entry accepts. Without one, it accepts any finding of its fingerprint.
    std::optional<Level> level;
};

}  // namespace loadlint
