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
    const Site& site = workspace.site();
    if (!workspace.configuration().schedules.empty() && site.names(configuration_file_name)) return;
    throw UsageError(
        fmt::format("nothing to check in {}: it has no SAP source or export that loadlint reads, or .gitignore or "
                    "`exclude` hides them",
                    as_seen_from_here(site.root / site.folders.front())));
}

/// `--output *.sql` must not cost a source file.
void require_not_an_input(const Workspace& workspace, const std::filesystem::path& output) {
    const auto is_output = [&](const std::filesystem::path& input) {
        std::error_code missing;
        return std::filesystem::equivalent(input, output, missing);
    };
    const auto is_overwritten = [&](const WorkspaceFile& file) {
        return !file.result.kind.empty() && is_output(workspace.site().root / file.path);
    };
    if (!std::filesystem::exists(output)) return;
    if (is_output(workspace.site().configuration_file.value_or("")) ||
        std::ranges::any_of(workspace.files(), is_overwritten)) {
        throw UsageError(fmt::format("--output would overwrite {}, which is an input", output.generic_string()));
    }
}

bool fails_gate(const Results& results, const ReportOptions& options, FailOn fail_on) {
    const auto is_severe = [&](const Finding& finding) { return static_cast<FailOn>(finding.level) >= fail_on; };
    const auto is_required = [&](const NotChecked& gap) { return options.is_required(gap); };
    return fail_on != FailOn::never &&
           (std::ranges::any_of(results.findings, is_severe) || std::ranges::any_of(results.not_checked, is_required));
}

}  // namespace

ExitStatus run(const CheckCommand& command, Console& console) {
    Workspace workspace(command.workspace);
    workspace.refresh();
    Results results = judge(workspace, workspace.link());
    load_suppressed_texts(workspace, results);
    require_something_to_check(workspace, results);

    const Configuration& configuration = workspace.configuration();
    const ReportOptions options{wants_colour(command, console), command.is_verbose, configuration.require_checked};
    const std::string report = command.format->write(results, options);
    if (command.output) {
        require_not_an_input(workspace, *command.output);
        write_atomically(*command.output, report);
    } else {
        console.out << report;
    }
    const FailOn fail_on = command.fail_on.value_or(configuration.fail_on);
    return fails_gate(results, options, fail_on) ? ExitStatus::findings : ExitStatus::clean;
}

}  // namespace loadlint
