#pragma once

#include <string>
#include <vector>

namespace loadlint {

/// The answer of `loadlint impact`, in the words that it is shown in.
struct ImpactReport {
    struct Affected {
        std::string object;
        std::string kind;
        std::vector<std::string> columns;
        /// 1 for what uses the object itself. In `affected`, each follows the one that it is reached through.
        std::size_t distance = 0;
        std::string path;
        std::size_t line = 0;
    };
    struct Unfollowed {
        std::string object;
        std::string path;
        std::string reason;
    };

    std::string object;
    /// Empty if the whole object was asked about.
    std::string column;
    std::vector<Affected> affected;
    std::vector<Unfollowed> not_checked;
};

std::string impact_as_text(const ImpactReport& report);
std::string impact_as_json(const ImpactReport& report);

}  // namespace loadlint
