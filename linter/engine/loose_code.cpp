#include "engine/loose_code.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <map>
#include <optional>
#include <string_view>

#include <absl/container/flat_hash_set.h>

#include "engine/bound_file.h"
#include "readers/read_file.h"
#include "source/hash.h"
#include "source/parallel.h"
#include "source/paths.h"
#include "source/text.h"

namespace loadlint {
namespace {

/// Among so many versions, the last is just one more attempt.
constexpr std::size_t many_versions = 3;

/// A statement that defines something gives its findings that object's name.
bool is_on_loose_statement(const Finding& finding, const FileModel& file) {
    return finding.object == base_name(file.path) && std::ranges::none_of(file.routines, [&](const Routine& routine) {
               return routine.kind != RoutineKind::script && routine.span.contains(finding.where.span);
           });
}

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

/// The parts of a `.sql` file that are attempts.
class Drafts {
public:
    explicit Drafts(const FileModel& file) : file_(file) {
        const auto script = std::ranges::find(file.routines, RoutineKind::script, &Routine::kind);
        if (script != file.routines.end()) versions_ = reworked_queries(*script, file.text);
        // The editor extension SQLTools runs one such block at a time.
        are_many_ = versions_.size() >= many_versions || contains(file.text, "-- @block") ||
                    (script != file.routines.end() && is_console_session(*script, file));
        std::ranges::copy(replaced_routines(file), std::back_inserter(versions_));
    }

    void excuse(Finding& finding) const {
        // In a worksheet, the reader has judged the syntax errors.
        const bool may_be_draft = are_many_ || (file_.keeps_drafts && finding.rule != "syntax-error");
        const auto holds_it = [&](Span version) { return version.contains(finding.where.span); };
        const std::string_view excuse = may_be_draft && is_on_loose_statement(finding, file_) ? " (in a worksheet)"
                                        : std::ranges::any_of(versions_, holds_it) ? " (in one of several versions)"
                                                                                   : "";
        if (excuse.empty()) return;
        finding.level = Level::note;
        finding.message += excuse;
    }

private:
    const FileModel& file_;
    std::vector<Span> versions_;
    bool are_many_ = false;
};

}  // namespace

void excuse_drafts(const FileModel& file, std::vector<Finding>& findings) {
    if (suffix_of(file.path) != "sql") return;
    std::optional<Drafts> drafts;
    for (Finding& finding : findings) {
        if (finding.level == Level::note) continue;
        if (!drafts) drafts.emplace(file);
        drafts->excuse(finding);
    }
}

void excuse_drafts(const Workspace& workspace, std::span<Finding> findings) {
    std::map<FileId, std::vector<Finding*>> by_file;
    for (Finding& finding : findings) {
        if (finding.level != Level::note && workspace.file(finding.where.file).is_script())
            by_file[finding.where.file].push_back(&finding);
    }
    const std::vector groups(by_file.begin(), by_file.end());
    for_each_in_parallel(groups.size(), workspace.jobs(), [&](std::size_t i) {
        const BoundFile file(workspace, groups[i].first);
        const Drafts drafts(file.model());
        for (Finding* finding : groups[i].second) drafts.excuse(*finding);
    });
}

}  // namespace loadlint
