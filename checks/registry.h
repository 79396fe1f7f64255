#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "checks/rule.h"

namespace loadlint {

/// A file shown on a rule's page.
struct PageExample {
    std::string_view file;
    std::string_view content;
};

struct RuleEntry {
    std::string_view name;
    /// Its folder under checks/.
    std::string_view topic;
    /// Its Markdown page: a title, a one-line summary, then sections.
    std::string_view page;
    const Rule* rule;

    /// The line below the title.
    std::string_view summary() const;
    /// The summary and the paragraph after it, as one line.
    std::string description() const;
    /// The blocks fenced with `title="FILE"` in one section, such as "Bad".
    std::vector<PageExample> examples(std::string_view section) const;
    /// The page below its title, for a terminal.
    std::string plain_text() const;
    /// The page below its title, in Markdown that any viewer shows in full.
    std::string markdown() const;
};

/// By topic, then by name.
std::span<const RuleEntry> all_rules();

/// Null if there is no such rule.
const RuleEntry* find_rule(std::string_view name);
/// Throws a `UsageError` that suggests the nearest name.
const RuleEntry& require_rule(std::string_view name);

}  // namespace loadlint
