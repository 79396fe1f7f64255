#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "checks/registry.h"
#include "cli/commands.h"

namespace loadlint {

ExitStatus run(const RulesCommand& /*command*/, Console& console) {
    std::size_t width = 0;
    for (const RuleEntry& entry : all_rules()) width = std::max(width, entry.name.size());
    std::string_view topic;
    for (const RuleEntry& entry : all_rules()) {
        if (entry.topic != topic) console.out << (topic.empty() ? "" : "\n") << entry.topic << '\n';
        topic = entry.topic;
        const std::string_view level = entry.rule->is_on_by_default ? name_of(entry.rule->level) : "off";
        console.out << fmt::format("  {:<{}}  {:<7}  {}\n", entry.name, width, level, entry.summary());
    }
    return ExitStatus::clean;
}

ExitStatus run(const ExplainCommand& command, Console& console) {
    const RuleEntry& entry = require_rule(command.rule);
    console.out << fmt::format("{} ({}{})\n\n{}", entry.name, name_of(entry.rule->level),
                               entry.rule->is_on_by_default ? "" : ", off by default", entry.plain_text());
    return ExitStatus::clean;
}

}  // namespace loadlint
