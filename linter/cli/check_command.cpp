#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <ostream>

#include "cli/commands.h"
#include "engine/project_step.h"
#include "source/errors.h"
#include "source/files.h"

namespace loadlint {
namespace {

bool wants_colour(const CheckCommand& command, const Console& console) {
    if (command.colour != ColourChoice::automatic) return command.colour == ColourChoice::always;
    const char* no_colour = std::getenv("NO_COLOR");
    return console.out_is_terminal && !command.output && (no_colour == nullptr || *no_colour == '\0');
}

/// Hooks name files that are none of ours, but a folder without any is a mistake that must not pass as clean.
void require_something_to_check(const Workspace& workspace, const Results& results) {
    if (workspace.site().folders.empty() || !results.findings.empty()) return;
    if (std::ranges::any_of(results.files, &ResultFile::is_checked)) return;
    const std::filesystem::path folder = workspace.site().root / workspace.site().folders.front();
    throw UsageError(fmt::format("nothing to check in {}: no file there is an SAP source or export that loadlint reads",
                                 folder.generic_string()));
}

bool fails_gate(const Results& results, const Configuration& configuration, FailOn fail_on) {
    const auto is_severe = [&](const Finding& finding) { return static_cast<FailOn>(finding.level) >= fail_on; };
    const auto is_required = [&](const NotChecked& gap) {
        return std::ranges::count(configuration.require_checked, gap.rule) > 0;
    };
    return fail_on != FailOn::never &&
           (std::ranges::any_of(results.findings, is_severe) || std::ranges::any_of(results.not_checked, is_required));
}

}  // namespace

ExitStatus run(const CheckCommand& command, Console& console) {
    Workspace workspace(command.workspace);
    workspace.refresh();
    const Results results = judge(workspace, workspace.link());
    require_something_to_check(workspace, results);

    const std::string report = command.format->write(results, {wants_colour(command, console), command.is_verbose});
    if (command.output) {
        write_atomically(*command.output, report);
    } else {
        console.out << report;
    }
    const Configuration& configuration = workspace.configuration();
    return fails_gate(results, configuration, command.fail_on.value_or(configuration.fail_on)) ? ExitStatus::findings
                                                                                               : ExitStatus::clean;
}

}  // namespace loadlint
