#include "checks/registry.h"

#include <fmt/core.h>

#include "source/errors.h"
#include "source/text.h"

namespace loadlint {

std::string_view RuleEntry::summary() const {
    const std::string_view after_title = trim(page.substr(page.find('\n')));
    return trim(after_title.substr(0, after_title.find('\n')));
}

const RuleEntry* find_rule(std::string_view name) {
    const auto found = std::ranges::find(all_rules(), name, &RuleEntry::name);
    return found == all_rules().end() ? nullptr : &*found;
}

const RuleEntry& require_rule(std::string_view name) {
    if (const RuleEntry* entry = find_rule(name)) return *entry;
    std::vector<std::string_view> names;
    for (const RuleEntry& entry : all_rules()) names.push_back(entry.name);
    const std::string hint = did_you_mean(name, names);
    throw UsageError(fmt::format("unknown rule `{}`{}", name, hint.empty() ? "; `loadlint rules` lists them" : hint));
}

}  // namespace loadlint
