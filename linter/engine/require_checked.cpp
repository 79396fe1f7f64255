#include "engine/require_checked.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "engine/project_step.h"
#include "model/cds.h"
#include "model/chain.h"
#include "model/hdi.h"
#include "model/hdi_migration.h"
#include "model/load.h"
#include "model/python.h"
#include "model/schedule.h"
#include "model/symbol.h"
#include "readers/file_names.h"
#include "readers/read_file.h"
#include "source/paths.h"
#include "source/text.h"

namespace loadlint {
namespace {

template <class... Fact>
bool has_fact(const WorkspaceFile& file) {
    return file.result.facts.has<Fact...>();
}

template <class Fact, class Test>
bool any_fact(const Facts& facts, Test passes) {
    std::vector<Fact> unpacked;
    facts.unpack({}, unpacked);
    return std::ranges::any_of(unpacked, passes);
}

template <SymbolKind... kind>
bool defines(const WorkspaceFile& file) {
    return any_fact<Symbol>(file.result.definitions, [](const Symbol& one) { return ((one.kind == kind) || ...); });
}

bool has_replication(const WorkspaceFile& file) {
    return any_fact<Load>(file.result.facts, [](const Load& load) { return load.noun.starts_with("replication"); });
}

bool has_captured_view(const WorkspaceFile& file) {
    return any_fact<cds::View>(file.result.facts, [](const cds::View& view) { return view.capture() != nullptr; });
}

bool has_datasphere_view(const WorkspaceFile& file) {
    return file.result.kind.starts_with("datasphere-") && defines<SymbolKind::view>(file);
}

bool has_load_or_view(const WorkspaceFile& file) {
    return has_fact<Load>(file) || has_datasphere_view(file);
}

bool has_procedural_code(const WorkspaceFile& file) {
    using enum SymbolKind;
    const bool is_script = file.result.kind == "hana-sql" && !suffix_of(file.path).starts_with("hdb");
    return is_script || has_datasphere_view(file) ||
           defines<procedure, scalar_function, table_function, library, trigger>(file);
}

bool has_queries(const WorkspaceFile& file) {
    return has_procedural_code(file) || has_fact<Load>(file) || defines<SymbolKind::view>(file);
}

/// What a file's name says of its content, which is all that is known of an unread file.
enum Form : std::uint8_t { as_code = 1, as_document = 2, as_table = 4 };

Form form_of(std::string_view path) {
    // A catalogue defines tables, as code does.
    const std::string_view table = table_named_in(base_name(path));
    if (table.ends_with("_COLUMNS") || table == "CONSTRAINTS") return as_code;
    const std::string suffix = suffix_of(path);
    if (is_one_of(suffix, {"csv", "tsv", "txt", "xls", "xlsx"}) || !unusable_download_in(path).empty()) return as_table;
    return is_one_of(suffix, {"json", "csn", "xml", "atl", "zip", "dtpa", "trfn", "adso"}) ? as_document : as_code;
}

/// What some rules judge.
struct Subject {
    /// Rules, or whole topics, which are the folders under checks/.
    std::string_view rules;
    std::string_view name;
    /// Of the files that its rules draw on.
    unsigned forms = 0;
    /// A file holds the subject if its kind starts with one of these words, or if it passes `is_in`.
    std::string_view kinds;
    bool (*is_in)(const WorkspaceFile& file) = nullptr;
};

/// The first row that lists a rule or its topic holds for it.
constexpr Subject subjects[] = {
    {"cdc-invalid-mapping cdc-unmapped-join cdc-unsupported-view", "CDS view with change data capture", as_code, "",
     has_captured_view},
    {"endless-task shared-replication-target", "replication flow or task", as_code | as_document, "", has_replication},
    {"invalid-import", "table import", as_code, "hdi-import"},
    {"invalid-migration", "migration table", as_code, "", has_fact<MigrationTable>},
    {"missing-activation", "process chain", as_document | as_table, "bw-process-chain bw-rspcchain"},
    {"single-space-literal", "AMDP method", as_code, "abap-amdp"},
    {"view-without-query", "Datasphere view", as_document, "", has_datasphere_view},
    // These also judge definitions.
    {"duplicate-definition foreign-dialect limit-exceeded naming-convention removed-in-cloud syntax-error "
     "type-mismatch unknown-column unknown-object unquoted-reserved-identifier banned-object",
     "code, flow or definition", as_code | as_document,
     "hana- hdi-import abap-amdp cap- cds- datasphere-definitions data-services- bw-dtp bw-rsbkdtp", has_load_or_view},
    {"ce-function commit-in-dynamic-sql dml-in-loop dynamic-sql query-in-scalar-function unassigned-output "
     "write-in-read-only loops routines",
     "routine or script", as_code | as_document, "abap-amdp abap-wait-loops data-services-", has_procedural_code},
    {"bw", "DTP", as_document | as_table, "bw-dtp bw-rsbkdtp"},
    {"cds", "CDS view", as_code, "cds-view"},
    {"chains", "chain", as_document | as_table, "", has_fact<Chain>},
    {"changes", "table", as_code | as_document, "cap-", defines<SymbolKind::table>},
    {"data_services", "Data Services export", as_document, "data-services-"},
    {"flows", "flowgraph or replication task", as_code, "sdi-"},
    {"hdi", "HDI module", as_code, "hdi-config"},
    {"jobs", "job list", as_table, "abap-tbtco abap-job-list"},
    {"loads", "flow, view or DTP", as_document, "bw-dtp bw-rsbkdtp", has_load_or_view},
    {"python", "script operator", as_document, "", has_fact<PythonScript>},
    {"reruns", "code, flow or DTP", as_code | as_document, "abap-amdp data-services- bw-dtp bw-rsbkdtp", has_queries},
    {"schedules", "schedule", as_document | as_table, "", has_fact<Schedule, ConfiguredSchedule>},
    {"slt", "SLT download", as_table, "slt-"},
    {"tool", "file", as_code | as_document | as_table, "",
     [](const WorkspaceFile& file) { return !file.result.kind.empty(); }},
};

/// Of every other rule.
constexpr Subject code_subject{"", "code or flow", as_code | as_document, "abap-amdp data-services-", has_queries};

const Subject& subject_of_rule(std::string_view rule) {
    const auto* found = std::ranges::find_if(subjects, [&](const Subject& subject) {
        return std::ranges::any_of(words_of(subject.rules), [&](std::string_view word) {
            return word == rule || word == require_rule(rule).topic;
        });
    });
    return found == std::end(subjects) ? code_subject : *found;
}

/// An artefact of HDI that was emptied, or that is too damaged to say what it is.
bool defines_nothing(const WorkspaceFile& file) {
    return file.result.kind == "hana-sql" && suffix_of(file.path).starts_with("hdb") &&
           !any_fact<Symbol>(file.result.definitions, [](const Symbol&) { return true; });
}

bool holds_subject(const WorkspaceFile& holder, const Subject& subject) {
    const FileResult& file = holder.result;
    if (subject.is_in != nullptr && subject.is_in(holder)) return true;
    if (defines_nothing(holder)) return false;
    // A download that is left with its header alone.
    if (file.facts.by_type.empty() && file.is_export && form_of(holder.path) == as_table) return false;
    return std::ranges::any_of(words_of(subject.kinds),
                               [&](std::string_view start) { return file.kind.starts_with(start); });
}

/// The files in which a syntax error may hide an object or its columns.
std::set<FileId> files_with_damaged_definitions(const Workspace& workspace) {
    std::set<FileId> files;
    const auto add_if_damaged = [&](FileId id) {
        const FileResult& file = workspace.file(id).result;
        if (!file.kind.empty() && !file.parses) files.insert(id);
    };
    const Project& definitions = workspace.symbols().definitions();
    for (const UnreadDefinitions& unread : definitions.all<UnreadDefinitions>()) add_if_damaged(unread.where.file);
    for (const Symbol& symbol : definitions.all<Symbol>()) {
        if (!symbol.is_complete && (symbol.kind == SymbolKind::table || symbol.kind == SymbolKind::view))
            add_if_damaged(symbol.where.file);
    }
    // These hold nothing but definitions, however little of them is left.
    for (std::uint32_t id = 0; id < workspace.files().size(); ++id) {
        const WorkspaceFile& file = workspace.files()[id];
        if (!is_one_of(suffix_of(file.path), {"cds", "hdbcds", "hdbdd", "hdbtable", "hdbview", "hdbtabletype",
                                              "hdbmigrationtable", "hdbdropcreatetable"}))
            continue;
        add_if_damaged(FileId{id});
        if (defines_nothing(file)) files.insert(FileId{id});
    }
    return files;
}

void add_gap(const Workspace& workspace, FileId id, const std::string& rule, std::string reason, Results& results) {
    ResultFile& file = results.files[index_of(id)];
    if (file.path.empty()) {
        const Site& site = workspace.site();
        file.repository_path = file.path = workspace.shown_path_of(id);
        if (site.repository) {
            file.repository_path =
                (site.root / workspace.file(id).path).lexically_proximate(*site.repository).generic_string();
        }
    }
    results.not_checked.push_back({{id, {}}, {}, std::move(reason), rule});
}

}  // namespace

bool is_required(const NotChecked& gap, const Configuration& configuration) {
    return std::ranges::count(configuration.require_checked, gap.rule) > 0;
}

void add_gaps_of_required_rules(const Workspace& workspace, Results& results) {
    const std::optional<FileId> configuration = workspace.configuration_id();
    if (!configuration || workspace.configuration().require_checked.empty()) return;
    // Whoever names a few files asks nothing about the rest of the project.
    const bool asks_for_project = !workspace.site().folders.empty() || workspace.file(*configuration).is_named;
    for (const std::string& rule : workspace.configuration().require_checked) {
        if (!workspace.rules().has(rule)) continue;
        const Subject& subject = subject_of_rule(rule);
        const std::set<FileId> damaged = is_one_of(rule, {"unknown-column", "unknown-object"})
                                             ? files_with_damaged_definitions(workspace)
                                             : std::set<FileId>{};
        bool has_subject = false;
        for (std::uint32_t id = 0; id < workspace.files().size(); ++id) {
            const WorkspaceFile& file = workspace.files()[id];
            has_subject = has_subject || holds_subject(file, subject);
            std::string_view unread = file.result.unread;
            if (damaged.contains(FileId{id})) unread = "its definition is missing or does not parse";
            if (file.result.kind == "unreadable") unread = "it is unreadable";
            if (unread.empty() || !file.is_named) continue;
            // A sheet or a title may name a catalogue where the file's name does not.
            const unsigned forms = form_of(file.path) | (contains(unread, "_COLUMNS") ? unsigned{as_code} : 0U);
            if ((forms & subject.forms) == 0) continue;
            add_gap(workspace, FileId{id}, rule,
                    fmt::format("the rule may need this file, which was not read ({}); if it does not, `exclude` it",
                                unread),
                    results);
        }
        if (has_subject || !asks_for_project) continue;
        add_gap(
            workspace, *configuration, rule,
            fmt::format("the project has no {} for the rule to judge; restore the files that held one", subject.name),
            results);
    }
    sort_as_shown(results);
}

}  // namespace loadlint
