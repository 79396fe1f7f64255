#include "analysis/lineage/missing_exports.h"

#include <fmt/format.h>

#include <set>
#include <vector>

#include "analysis/lineage/footprints.h"
#include "model/chain.h"
#include "source/text.h"

namespace loadlint {

std::string lack_of_exports(std::span<const std::string> names) {
    const bool is_one = names.size() == 1;
    return fmt::format("{} {} not in the project; export {}", listed(names, names.size()), is_one ? "is" : "are",
                       is_one ? "it" : "them");
}

std::string with_all_missing_exports(const Chain& chain, std::span<const Footprint* const> tasks,
                                     const std::string& doubt) {
    std::set<std::string> missing;
    bool is_doubt_among_them = false;
    for (NodeIndex task = 0; task < tasks.size(); ++task) {
        if (tasks[task] == nullptr) continue;
        const std::string& name = chain.nodes[task].object.name;
        const std::string lack = lack_of_exports({&name, 1});
        if (tasks[task]->unknown_reads != lack && tasks[task]->unknown_writes != lack) continue;
        missing.insert(name);
        is_doubt_among_them = is_doubt_among_them || doubt == lack;
    }
    if (missing.empty()) return doubt;
    const std::string lack = lack_of_exports(std::vector(missing.begin(), missing.end()));
    return is_doubt_among_them ? lack : fmt::format("{}. Also, {}", doubt, lack);
}

}  // namespace loadlint
