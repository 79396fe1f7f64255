#pragma once

#include <string>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "checks/registry.h"
#include "engine/config/configuration.h"
#include "source/hash.h"

namespace loadlint {

/// The rules of one run, and their levels.
class RuleSet {
public:
    /// A `select` that is not empty means exactly those rules. Throws `UsageError` for an unknown one.
    RuleSet(const Configuration& configuration, const std::vector<std::string>& select,
            const std::vector<std::string>& ignore);

    struct Active {
        const RuleEntry* entry;
        Level level;
    };
    const std::vector<Active>& active() const { return active_; }
    bool has(std::string_view rule) const { return find(rule) != nullptr; }
    /// The names of the active rules as one text, with a line end before each.
    std::string names() const;
    /// Each one once.
    const std::vector<Collector>& collectors() const { return collectors_; }

    /// For a check whose facts nobody will read.
    RuleSet without_collectors() const;

    /// The configured level; a variant that its check lowered stays at most that low.
    Level level_of(const Finding& finding) const;

private:
    const Active* find(std::string_view rule) const;

    std::vector<Active> active_;
    absl::flat_hash_map<std::string_view, std::size_t, TextHash> places_;
    std::vector<Collector> collectors_;
};

}  // namespace loadlint
