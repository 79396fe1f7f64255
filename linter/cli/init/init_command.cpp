#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ostream>

#include "cli/commands.h"
#include "cli/init/name_coverage.h"
#include "cli/init/survey.h"
#include "engine/project_step.h"
#include "report/terminal.h"
#include "report/unread.h"
#include "source/files.h"
#include "source/text.h"

namespace loadlint {
namespace {

struct ProductOfKind {
    std::string_view prefix;
    std::string_view name;
};

constexpr ProductOfKind products_of_kinds[] = {
    {"hana-", "HANA"},
    {"hdi-", "HDI"},
    {"abap-", "ABAP"},
    {"datasphere-", "Datasphere"},
    {"data-services-", "Data Services"},
    {"bw-", "BW"},
    {"cds-", "CDS"},
    {"slt-", "SLT"},
    {"", "Other"},
};

/// An export that is worth having once a kind of file is there. Kinds are prefixes, separated by blanks.
struct WantedExport {
    std::string_view given;
    std::string_view kinds;
    std::string_view advice;
};

constexpr WantedExport wanted_exports[] = {
    {"datasphere-", "datasphere-schedules", "Datasphere schedules, for overlaps and collisions (docs/datasphere.md)"},
    {"datasphere-", "datasphere-run-history", "Datasphere task logs, for how long runs take (docs/datasphere.md)"},
    {"datasphere-", "datasphere-task-chain", "Datasphere task chains, for the order of loads (docs/datasphere.md)"},
    {"bw-", "bw-dtp bw-rsbkdtp", "BW DTPs or table RSBKDTP, for error handling and semantic groups (docs/bw.md)"},
    {"bw-", "bw-transformation bw-rstran", "BW transformations, for routines and aggregation (docs/bw.md)"},
    {"bw-", "bw-adso bw-rsdodso", "BW DataStore objects, for keys and activation (docs/bw.md)"},
    {"bw-", "bw-process-chain bw-rspcchain",
     "BW process chains or table RSPCCHAIN, for the order of loads (docs/bw.md)"},
    {"bw-process-chain bw-rspcchain", "bw-rspcprocesslog bw-rspclogchain",
     "BW table RSPCPROCESSLOG, for how long runs take (docs/bw.md)"},
    {"cds-", "abap-tbtco abap-job-list",
     "table TBTCO or an SM37 list, for stalled change capture (docs/table-downloads.md)"},
};

using Remarks = std::vector<std::string>;

Remarks files_by_product(const Survey& survey) {
    std::map<const ProductOfKind*, std::vector<std::string>> parts;
    for (const auto& [kind, count] : survey.files_by_kind) {
        const std::string_view name = kind;
        const auto* product = std::ranges::find_if(
            products_of_kinds, [&](const ProductOfKind& candidate) { return name.starts_with(candidate.prefix); });
        parts[product].push_back(fmt::format("{} ({})", name.substr(product->prefix.size()), count));
    }
    Remarks lines;
    for (const auto& [product, kinds] : parts)
        lines.push_back(fmt::format("{}: {}", product->name, fmt::join(kinds, ", ")));
    return lines;
}

Remarks missing_exports(const Survey& survey) {
    const auto has_any = [&](std::string_view kinds) {
        return std::ranges::any_of(words_of(kinds), [&](std::string_view kind) { return survey.has_kind(kind); });
    };
    Remarks lines;
    for (const WantedExport& wanted : wanted_exports) {
        if (has_any(wanted.given) && !has_any(wanted.kinds)) lines.emplace_back(wanted.advice);
    }
    return lines;
}

Remarks gaps_by_rule(const Survey& survey) {
    Remarks lines;
    for (const auto& [rule, gaps] : survey.gaps) {
        lines.push_back(fmt::format("{}, for {}{}: {}", rule, gaps.front()->object,
                                    gaps.size() > 1 ? fmt::format(" and {} more", gaps.size() - 1) : "",
                                    gaps.front()->reason));
    }
    return lines;
}

Remarks suggestions(const Survey& survey, const Workspace& workspace, bool is_written) {
    Remarks lines;
    for (const ForeignFolder& folder : survey.foreign_folders) {
        lines.push_back(
            !folder.is_certain
                ? fmt::format("little of {} is valid HANA SQL; if it is for another database, add it to `exclude`",
                              folder.pattern)
                : fmt::format("{} is SQL for another database; {} `exclude`", folder.pattern,
                              is_written ? "it is now in" : "add it to"));
    }
    if (!survey.systems.empty() && workspace.configuration().scopes.empty())
        lines.push_back(
            fmt::format("{} look like separate systems; if so, give each a [[scope]]", listed(survey.systems)));
    if (!workspace.nested_projects().empty())
        lines.push_back(fmt::format("a loadlint.toml of their own holds in {}", listed(workspace.nested_projects())));
    if (survey.finding_count > 0 && workspace.configuration().baseline.empty()) {
        lines.push_back(
            fmt::format("`loadlint check` shows {}; to fail only on new ones, run `loadlint check --write-baseline {}` "
                        "and set `baseline`",
                        counted(survey.finding_count, "finding"), suggested_baseline));
    }
    return lines;
}

std::string section(std::string_view title, const Remarks& lines) {
    if (lines.empty()) return "";
    std::string text = fmt::format("{}:\n", title);
    for (const std::string& line : lines) text += fmt::format("  - {}\n", printable(line));
    return text + '\n';
}

}  // namespace

ExitStatus run(const InitCommand& command, Console& console) {
    Workspace workspace(site_rooted_at(command.folder), {.reads_baseline = false, .stops_at_nested_projects = true});
    workspace.refresh();
    const Results results = judge(workspace, workspace.link());
    workspace.save_cache();
    const Survey survey = survey_of(workspace, results);

    const std::string path = as_seen_from_here(workspace.site().root / configuration_file_name);
    const bool is_new = !std::filesystem::exists(std::filesystem::symlink_status(path));
    if (is_new) write_atomically(path, configuration_text(survey));

    const std::string wanted = section("These exports would unlock more checks", missing_exports(survey)) +
                               section("Not checked so far", gaps_by_rule(survey));
    std::string text = survey.files_by_kind.empty() ? "Found no SAP source or export that loadlint reads.\n\n"
                                                    : section("Files found", files_by_product(survey));
    text += section("Files not read (`loadlint check --verbose` says why)", unread_by_kind(results));
    text += section("Names of HANA objects", name_coverage(workspace));
    text += wanted;
    if (!wanted.empty() || survey.files_by_kind.empty())
        text += "loadlint's docs/ say how to get each export, and its ci/export/ has the queries.\n\n";
    text += section("Worth knowing", suggestions(survey, workspace, is_new));
    text += is_new ? fmt::format("Wrote {}.\n", printable(path))
                   : fmt::format("{} exists and was left as it is.\n", printable(path));
    console.out << without_log_commands(text);
    return ExitStatus::clean;
}

}  // namespace loadlint
