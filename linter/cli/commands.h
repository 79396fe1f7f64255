#pragma once

#include <optional>
#include <string>
#include <variant>

#include "cli/console.h"
#include "engine/workspace.h"
#include "report/report.h"

/// What the command line can ask for. Each command has a `run` in a file of its own.
namespace loadlint {

enum class ColourChoice : std::uint8_t { automatic, always, never };

struct CheckCommand {
    WorkspaceOptions workspace;
    const ReportFormat* format = &report_formats().front();
    std::optional<std::filesystem::path> output;
    std::optional<FailOn> fail_on;
    ColourChoice colour = ColourChoice::automatic;
    bool is_verbose = false;
    /// Counts by rule, in place of the findings.
    bool shows_statistics = false;
    std::optional<std::filesystem::path> new_baseline;
    /// Standard input is checked as if it were this file.
    std::optional<std::filesystem::path> stdin_filename;
    bool fixes = false;
    bool allows_unsafe_fixes = false;
    /// In place of the report. Nothing is fixed then.
    bool shows_diff = false;
    /// Only what is new since HEAD branched off this revision is reported.
    std::optional<std::string> since;
    /// Git's index is judged against HEAD.
    bool is_staged = false;
    /// Run by pre-commit, whose environment says what to compare.
    bool is_hook = false;
};

struct InitCommand {
    std::filesystem::path folder = ".";
};

enum class GraphFormat : std::uint8_t { mermaid, dot };

struct GraphCommand {
    WorkspaceOptions workspace;
    /// A chain, or a table or flow whose lineage is wanted. Empty: the whole lineage.
    std::string object;
    /// Empty: the lineage of tables.
    std::string column;
    GraphFormat format = GraphFormat::mermaid;
    std::optional<std::filesystem::path> output;
};

struct ImpactCommand {
    WorkspaceOptions workspace;
    std::string object;
    /// Empty: the whole object.
    std::string column;
    bool is_json = false;
};

struct LspCommand {};

struct RulesCommand {};

struct SchemaCommand {};

struct ExplainCommand {
    std::string rule;
};

/// `--help` or `--version`.
struct PrintCommand {
    std::string text;
};

using CliCommand = std::variant<PrintCommand, CheckCommand, InitCommand, GraphCommand, ImpactCommand, LspCommand,
                                RulesCommand, SchemaCommand, ExplainCommand>;

ExitStatus run(const PrintCommand& command, Console& console);
ExitStatus run(const CheckCommand& command, Console& console);
ExitStatus run(const InitCommand& command, Console& console);
ExitStatus run(const GraphCommand& command, Console& console);
ExitStatus run(const ImpactCommand& command, Console& console);
ExitStatus run(const LspCommand& command, Console& console);
ExitStatus run(const RulesCommand& command, Console& console);
ExitStatus run(const SchemaCommand& command, Console& console);
ExitStatus run(const ExplainCommand& command, Console& console);

}  // namespace loadlint
