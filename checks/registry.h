#pragma once

#include <span>
#include <string_view>

#include "checks/rule.h"

namespace loadlint {

struct RuleEntry {
    std::string_view name;
    /// Its folder under checks/.
    std::string_view topic;
    /// Its Markdown page: a title, a one-line summary, then sections.
    std::string_view page;
    const Rule* rule;

    /// The page's first paragraph.
    std::string_view summary() const;
};

/// By topic, then by name.
std::span<const RuleEntry> all_rules();

/// Null if there is no such rule.
const RuleEntry* find_rule(std::string_view name);
/// Throws a `UsageError` that suggests the nearest name.
const RuleEntry& require_rule(std::string_view name);

}  // namespace loadlint
