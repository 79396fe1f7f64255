#include "engine/require_checked.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string>

#include "engine/project_step.h"
#include "model/chain.h"
#include "model/hdi.h"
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
bool has_fact(const FileResult& file) {
    return std::ranges::any_of(file.facts.by_type,
                               [](const Facts::Packed& packed) { return ((packed.type == fact_type<Fact>()) || ...); });
}

/// The forms that files come in. Of a file that was not read, nothing more is known.
enum Form : std::uint8_t { as_code = 1, as_document = 2, as_table = 4 };

Form form_of(std::string_view path) {
    // A catalogue defines tables, as code does.
    if (table_named_in(base_name(path)).ends_with("_COLUMNS")) return as_code;
    const std::string suffix = suffix_of(path);
    if (is_one_of(suffix, {"csv", "tsv", "txt", "xls", "xlsx", "xlsm", "ods", "mhtml"})) return as_table;
    return is_one_of(suffix, {"json", "csn", "xml", "atl", "zip", "dtpa", "trfn", "adso"}) ? as_document : as_code;
}

/// What the rules of a topic judge.
struct Subject {
    /// A folder under checks/.
    std::string_view topic;
    std::string_view name;
    /// Of the files that its rules draw on.
    unsigned forms = 0;
    /// A file holds the subject if its kind starts with one of these words, or if it passes `is_in`.
    std::string_view kinds;
    bool (*is_in)(const FileResult& file) = nullptr;
};

constexpr Subject subjects[] = {
    {"bw", "DTP", as_document | as_table, "bw-dtp bw-rsbkdtp"},
    {"cds", "CDS view", as_code, "cds-"},
    {"chains", "chain", as_document | as_table, "", has_fact<Chain>},
    {"data_services", "Data Services export", as_document, "data-services-"},
    {"flows", "flowgraph or replication task", as_code, "sdi-"},
    {"hdi", "HDI module", as_code, "hdi-config"},
    {"jobs", "job list", as_table, "abap-tbtco abap-job-list"},
    {"loads", "flow, view or DTP", as_document, "datasphere-definitions bw-dtp bw-rsbkdtp", has_fact<Load>},
    {"python", "script operator", as_document, "", has_fact<PythonScript>},
    {"schedules", "schedule", as_document | as_table, "", has_fact<Schedule, ConfiguredSchedule>},
    {"slt", "SLT download", as_table, "slt-"},
    {"tool", "file", as_code | as_document | as_table, "", [](const FileResult& file) { return !file.kind.empty(); }},
};

/// Of every other topic.
constexpr Subject code_subject{
    "", "code or flow", as_code | as_document,
    "hana- hdi-import abap-amdp abap-wait-loops datasphere-definitions data-services- bw-dtp bw-rsbkdtp",
    has_fact<Load>};

const Subject& subject_of_rule(std::string_view rule) {
    const auto* found = std::ranges::find(subjects, require_rule(rule).topic, &Subject::topic);
    return found == std::end(subjects) ? code_subject : *found;
}

bool holds_subject(const WorkspaceFile& holder, const Subject& subject) {
    const FileResult& file = holder.result;
    if (subject.is_in != nullptr && subject.is_in(file)) return true;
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
        if (is_one_of(suffix_of(workspace.files()[id].path),
                      {"cds", "hdbcds", "hdbdd", "hdbtable", "hdbview", "hdbtabletype", "hdbmigrationtable",
                       "hdbdropcreatetable"}))
            add_if_damaged(FileId{id});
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
            if (damaged.contains(FileId{id})) unread = "a definition in it does not parse";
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
