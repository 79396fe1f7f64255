#include <fmt/core.h>

#include <ostream>

#include "checks/registry.h"
#include "cli/commands.h"

namespace loadlint {

ExitStatus run(const RulesCommand& /*command*/, Console& console) {
    for (const RuleEntry& entry : all_rules()) {
        const std::string_view level = entry.rule->is_on_by_default ? name_of(entry.rule->level) : "off";
        console.out << fmt::format("{:<32} {:<8} {}\n", entry.name, level, entry.summary());
    }
    return ExitStatus::clean;
}

ExitStatus run(const ExplainCommand& command, Console& console) {
    console.out << require_rule(command.rule).page;
    return ExitStatus::clean;
}

}  // namespace loadlint
