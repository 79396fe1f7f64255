#include "engine/loose_code.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <map>
#include <optional>
#include <string_view>

#include <absl/container/flat_hash_set.h>

#include "readers/read_file.h"
#include "source/hash.h"
#include "source/paths.h"
#include "source/text.h"

namespace loadlint {
namespace {

/// Among so many versions, the last is just one more attempt.
constexpr std::size_t many_versions = 3;

std::vector<Span> replaced_routines(const FileModel& file) {
    std::map<ObjectName, std::vector<Span>> versions;
    for (const Routine& routine : file.routines) {
        if (!routine.name.name.empty() && !routine.name_span.empty()) versions[routine.name].push_back(routine.span);
    }
    std::vector<Span> replaced;
    for (const auto& [name, spans] : versions)
        replaced.insert(replaced.end(), spans.begin(), spans.end() - (spans.size() < many_versions ? 1 : 0));
    return replaced;
}

/// It changes nothing, so no later statement depends on it.
bool is_shown_query(const Statement* statement) {
    return statement->is<RunQuery>() && statement->as<RunQuery>()->into.empty();
}

bool is_broken_query(const Statement* statement, std::string_view text) {
    return statement->is<Unknown>() && (starts_ignoring_case(text, "SELECT") || starts_ignoring_case(text, "WITH"));
}

/// The long queries of a script most of whose lines come again in later ones. Each reaches up to the next statement.
std::vector<Span> reworked_queries(const Routine& script, std::string_view text) {
    constexpr std::size_t shortest_telling_line = 12;
    constexpr std::size_t fewest_lines = 5;
    absl::flat_hash_set<std::string_view, TextHash> later_lines;
    std::vector<Span> reworked;
    Span reach = Span::between(text.size(), text.size());
    for (auto each = script.body.rbegin(); each != script.body.rend(); ++each) {
        const Span span = (*each)->span;
        reach = {span.begin, reach.begin};
        if (!is_shown_query(*each) && !is_broken_query(*each, span.in(text))) continue;
        std::vector<std::string_view> lines = split(span.in(text), '\n');
        for (std::string_view& line : lines) line = trim(line);
        std::erase_if(lines, [](std::string_view line) { return line.size() < shortest_telling_line; });
        const auto kept = std::ranges::count_if(lines, [&](auto line) { return later_lines.contains(line); });
        if (lines.size() >= fewest_lines && 3 * kept >= 2 * std::ssize(lines)) reworked.push_back(reach);
        later_lines.insert(lines.begin(), lines.end());
    }
    return reworked;
}

/// A job or a deployment has no use for rows on a screen, so a person picks and runs these statements one by one.
bool is_console_session(const Routine& script, const FileModel& file) {
    constexpr std::ptrdiff_t fewest_queries = 5;
    const auto queries = std::ranges::count_if(script.body, is_shown_query);
    return queries >= fewest_queries && 4 * queries >= std::ssize(script.body) &&
           file.settings->hana_target == HanaTarget::unset;
}

/// Fact: the parts of a `.sql` file that are attempts. Most files have none.
struct Drafts {
    std::vector<Span> versions;
    /// Its loose statements are drafts, since it has many.
    bool are_many = false;
    /// They are drafts as the reader saw it, which has judged their syntax errors.
    bool are_kept = false;
    std::vector<Span> routines;

    void excuse(Finding& finding, std::string_view path) const {
        if (finding.level == Level::note) return;
        const auto holds_it = [&](Span part) { return part.contains(finding.where.span); };
        // A statement that defines something gives its findings that object's name.
        const bool is_loose = finding.object == base_name(path) && std::ranges::none_of(routines, holds_it);
        const bool may_be_draft = are_many || (are_kept && finding.rule != "syntax-error");
        const std::string_view excuse = may_be_draft && is_loose                  ? " (in a worksheet)"
                                        : std::ranges::any_of(versions, holds_it) ? " (in one of several versions)"
                                                                                  : "";
        if (excuse.empty()) return;
        finding.level = Level::note;
        finding.message += excuse;
    }
};

std::optional<Drafts> drafts_in(const FileModel& file) {
    Drafts drafts{.are_kept = file.keeps_drafts};
    const auto script = std::ranges::find(file.routines, RoutineKind::script, &Routine::kind);
    if (script != file.routines.end()) drafts.versions = reworked_queries(*script, file.text);
    // The editor extension SQLTools runs one such block at a time.
    drafts.are_many = drafts.versions.size() >= many_versions || contains(file.text, "-- @block") ||
                      (script != file.routines.end() && is_console_session(*script, file));
    std::ranges::copy(replaced_routines(file), std::back_inserter(drafts.versions));
    if (drafts.versions.empty() && !drafts.are_many && !drafts.are_kept) return std::nullopt;
    for (const Routine& routine : file.routines) {
        if (routine.kind != RoutineKind::script) drafts.routines.push_back(routine.span);
    }
    return drafts;
}

}  // namespace

void excuse_drafts(FileModel& file, std::vector<Finding>& findings) {
    const std::optional<Drafts> drafts = suffix_of(file.path) == "sql" ? drafts_in(file) : std::nullopt;
    if (!drafts) return;
    for (Finding& finding : findings) drafts->excuse(finding, file.path);
    file.facts.add(*drafts);
}

void excuse_drafts(const Workspace& workspace, Results& results) {
    for (Finding& finding : results.findings) {
        if (finding.level == Level::note) continue;
        const WorkspaceFile& file = workspace.file(finding.where.file);
        if (const auto drafts = file.result.facts.only<Drafts>()) drafts->excuse(finding, file.path);
    }
}

}  // namespace loadlint
