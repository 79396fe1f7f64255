#include "cli/check/baseline_file.h"

#include <fmt/format.h>

#include <ostream>

#include "engine/adoption/accept.h"
#include "engine/finding_limit.h"
#include "engine/project_step.h"
#include "report/json_writer.h"
#include "report/terminal.h"
#include "source/errors.h"
#include "source/files.h"
#include "source/text.h"

namespace loadlint {
namespace {

/// One entry a line, in an order that does not depend on positions.
std::string baseline_text(std::vector<BaselineEntry> entries) {
    std::ranges::sort(entries, {}, [](const BaselineEntry& entry) {
        return std::tie(entry.project, entry.rule, entry.object, entry.fingerprint);
    });
    JsonWriter json(2);
    json.object([&] {
        json["version"].number(baseline_version);
        json["accepted"].objects(entries, [&](const BaselineEntry& entry) {
            if (!entry.project.empty()) json["project"].string(entry.project);
            json["rule"].string(entry.rule);
            if (entry.level) json["level"].string(name_of(*entry.level));
            json["object"].string(entry.object);
            json["paths"].array([&] {
                for (const std::string& path : entry.paths) json.string(path);
            });
            json["fingerprint"].string(entry.fingerprint);
            json["context"].string(entry.context);
        });
    });
    return std::move(json).finish();
}

/// A run with `--select` or `--ignore` must not cost the entries of the rules that it leaves out.
std::vector<BaselineEntry> entries_of_other_rules(const WorkspaceOptions& options, const std::filesystem::path& file) {
    if (options.select.empty() && options.ignore.empty()) return {};
    try {
        std::vector<BaselineEntry> entries = read_baseline(file);
        std::erase_if(entries, [&](const BaselineEntry& entry) {
            const bool is_selected = options.select.empty() || std::ranges::count(options.select, entry.rule) > 0;
            return is_selected && std::ranges::count(options.ignore, entry.rule) == 0;
        });
        return entries;
    } catch (const UsageError&) {
        return {};
    }
}

bool is_configured_baseline(const Workspace& workspace, const std::filesystem::path& file) {
    const std::filesystem::path home = workspace.site().configuration_file.value_or("").parent_path();
    std::error_code missing;
    return std::filesystem::equivalent(home / workspace.configuration().baseline, file, missing);
}

}  // namespace

void write_baseline(const CheckCommand& command, std::span<const Workspace> workspaces, std::span<Results> results,
                    Console& console) {
    const std::filesystem::path file = command.new_baseline.value_or("");
    std::vector<BaselineEntry> entries = entries_of_other_rules(command.workspace, file);
    for (std::size_t i = 0; i < workspaces.size(); ++i) {
        const std::string project = workspaces.size() > 1 ? project_in_baseline(workspaces[i].site().root, file) : "";
        lift_limits(results[i]);
        for (BaselineEntry& entry : baseline_entries_for(workspaces[i], results[i])) {
            entry.project = project;
            entries.push_back(std::move(entry));
        }
        for (Finding& finding : std::exchange(results[i].findings, {}))
            results[i].suppressed.push_back(SuppressedFinding::baselined(std::move(finding)));
        sort_as_shown(results[i]);
    }
    const std::string count = counted(entries.size(), "finding");
    write_atomically(file, baseline_text(std::move(entries)));
    console.err << without_log_commands(fmt::format(
        "Wrote {} to {}.{}\n", count, printable(file.generic_string()),
        is_configured_baseline(workspaces.front(), file) ? "" : " To use it, name it as `baseline` in loadlint.toml."));
}

}  // namespace loadlint
