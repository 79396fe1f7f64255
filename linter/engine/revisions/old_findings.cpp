#include "engine/revisions/old_findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <unordered_map>

#include "engine/copies.h"
#include "source/paths.h"
#include "source/text.h"

namespace loadlint {
namespace {

using Traits = OldFindings::Traits;

/// What two findings must share, beyond the rule and the construct, to be one fault.
struct Match {
    bool object = false;
    bool path = false;
    bool line = false;
};

/// From the surest to the weakest.
constexpr Match matches[] = {
    {.object = true, .path = true, .line = true},
    // The code has moved to another file.
    {.object = true, .line = true},
    // The line was edited.
    {.object = true, .path = true},
    // The line was edited, and the file renamed.
    {.object = true},
    // The code has moved to another routine, or its routine was renamed.
    {.line = true},
};

/// Keeps a fault that was mended in one place from excusing a new one elsewhere.
bool may_match_by(const Match& match, const Traits& old) {
    // The lines of an export say too little to tell its objects apart.
    if (!match.object) return !old.is_in_export;
    return match.path || match.line || (old.has_lost_its_file && !old.object.empty());
}

std::string match_key(const Match& match, const Traits& traits) {
    const auto part = [](bool counts, std::string_view text) { return counts ? text : std::string_view{}; };
    return fmt::format("{}\n{}\n{}\n{}", traits.fault, part(match.object, traits.object), part(match.path, traits.path),
                       part(match.line, traits.line));
}

std::string plain_line_at(std::string_view text, std::size_t offset) {
    // An export can be one long line.
    constexpr std::size_t reach = 200;
    offset = std::min(offset, text.size());
    const std::size_t from = offset - std::min(offset, reach);
    const std::string_view before = text.substr(from, offset - from);
    const std::string_view after = text.substr(offset, reach);
    std::string line = upper(before.substr(before.find_last_of("\r\n") + 1));
    line += upper(after.substr(0, after.find_first_of("\r\n")));
    std::erase_if(line, is_blank);
    return line;
}

/// A script, or a file that cannot be read, goes by its file's name, which a renaming changes.
std::string unless_file_name(const std::string& name, std::string_view path) {
    return name == path || name == base_name(path) ? std::string{} : name;
}

}  // namespace

Traits OldFindings::traits_of(const Finding& finding, Location where, const Workspace& workspace,
                              const Results& results) const {
    const WorkspaceFile& file = workspace.file(where.file);
    return {.fault = finding.rule + "\n" + unless_file_name(finding.construct, file.path),
            .object = unless_file_name(finding.object, file.path),
            .path = (workspace.site().root / file.path).generic_string(),
            .line = plain_line_at(results.file(where).shown->text, where.span.begin),
            .is_in_export = file.result.is_export,
            .level = finding.level,
            .fails = static_cast<FailOn>(finding.level) >= fail_on_.value_or(workspace.configuration().fail_on)};
}

void OldFindings::add(const Workspace& base, const Results& results) {
    for (const Finding& finding : results.findings) {
        const auto add_at = [&](Location where) {
            Traits& traits = old_.emplace_back(traits_of(finding, where, base, results));
            traits.has_lost_its_file = !current_files_.has(traits.path);
        };
        add_at(finding.where);
        // Equal copies give one finding, but one each once they differ.
        for (const Related& related : finding.related) {
            if (related.message == copy_label) add_at(related.where);
        }
    }
}

std::unordered_set<const Finding*> OldFindings::find_again(std::span<const Workspace> current,
                                                           std::span<const Results> results) const {
    std::vector<std::pair<const Finding*, Traits>> unmatched;
    for (std::size_t i = 0; i < current.size(); ++i) {
        for (const Finding& finding : results[i].findings)
            unmatched.emplace_back(&finding, traits_of(finding, finding.where, current[i], results[i]));
    }
    std::unordered_set<const Finding*> found;
    std::vector<bool> is_taken(old_.size());
    for (const Match& match : matches) {
        std::unordered_map<std::string, std::list<std::size_t>> waiting;
        for (std::size_t i = 0; i < old_.size(); ++i) {
            if (!is_taken[i] && may_match_by(match, old_[i])) waiting[match_key(match, old_[i])].push_back(i);
        }
        for (const auto& item : unmatched) {
            const Traits& now = item.second;
            std::list<std::size_t>& alike = waiting[match_key(match, now)];
            const auto old = std::ranges::find_if(
                alike, [&](std::size_t i) { return old_[i].level >= now.level && (old_[i].fails || !now.fails); });
            if (old == alike.end()) continue;
            is_taken[*old] = true;
            alike.erase(old);
            found.insert(item.first);
        }
        std::erase_if(unmatched, [&](const auto& item) { return found.contains(item.first); });
    }
    return found;
}

}  // namespace loadlint
