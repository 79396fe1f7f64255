#include "engine/revisions/old_findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "engine/adoption/contexts.h"
#include "engine/copies.h"
#include "source/paths.h"
#include "source/text.h"

namespace loadlint {
namespace {

using Traits = OldFindings::Traits;

/// What two findings can share beyond the rule and the construct. The first five are the words of a context. All of an
/// export counts as one statement.
enum Shared : unsigned {
    line = 1,
    line_above = 2,
    line_below = 4,
    statement = 8,
    statement_start = 16,
    file_path = 32,
    object_name = 64,
};

/// What makes them one fault, from the surest to the weakest.
constexpr unsigned matches[] = {
    object_name | file_path | statement | line,
    object_name | file_path | statement,
    // The code has moved to another file.
    object_name | statement,
    // The statement was edited.
    object_name | file_path | line,
    object_name | file_path | line_above | line_below,
    object_name | statement_start | line,
    // The code has moved to another routine, or its routine was renamed.
    statement,
};

std::string match_key(unsigned match, const Traits& traits) {
    std::string key = fmt::format("{}\n{}\n{}\n", traits.fault, (match & object_name) != 0 ? traits.object : "",
                                  (match & file_path) != 0 ? traits.path : "");
    unsigned part = line;
    for (const std::string_view hash : words_of(traits.context)) {
        if (part < file_path && (match & part) != 0) key += hash;
        part <<= 1U;
    }
    return key;
}

/// A script, or a file that cannot be read, goes by its file's name, which a renaming changes.
std::string unless_file_name(const std::string& name, std::string_view path) {
    return name == path || name == base_name(path) ? std::string{} : name;
}

}  // namespace

std::vector<Traits> OldFindings::traits_of(const Workspace& workspace, Results& results) const {
    std::vector<std::size_t> indexes(results.findings.size());
    std::iota(indexes.begin(), indexes.end(), 0);
    std::vector<std::string> contexts = contexts_of(indexes, workspace, results);
    const FailOn fail_on = fail_on_.value_or(workspace.configuration().fail_on);
    std::vector<Traits> all;
    all.reserve(indexes.size());
    for (const std::size_t i : indexes) {
        const Finding& finding = results.findings[i];
        const WorkspaceFile& file = workspace.file(finding.where.file);
        all.push_back({.fault = finding.rule + "\n" + unless_file_name(finding.construct, file.path),
                       .object = unless_file_name(finding.object, file.path),
                       .path = (workspace.site().root / file.path).generic_string(),
                       .context = std::move(contexts[i]),
                       .is_in_export = file.result.is_export,
                       .level = finding.level,
                       .fails = static_cast<FailOn>(finding.level) >= fail_on});
    }
    return all;
}

void OldFindings::add(const Workspace& base, Results& results) {
    const std::vector<Traits> all = traits_of(base, results);
    for (std::size_t i = 0; i < all.size(); ++i) {
        old_.push_back(all[i]);
        // Equal copies give one finding, but one each once they differ.
        for (const Related& related : results.findings[i].related) {
            if (related.message == copy_label)
                old_.emplace_back(all[i]).path =
                    (base.site().root / base.file(related.where.file).path).generic_string();
        }
    }
}

std::unordered_set<const Finding*> OldFindings::find_again(std::span<const Workspace> current,
                                                           std::span<Results> results) const {
    std::vector<std::pair<const Finding*, Traits>> unmatched;
    for (std::size_t i = 0; i < current.size(); ++i) {
        const Finding* finding = results[i].findings.data();
        for (Traits& traits : traits_of(current[i], results[i])) unmatched.emplace_back(finding++, std::move(traits));
    }
    std::unordered_set<const Finding*> found;
    std::vector<bool> is_taken(old_.size());
    for (const unsigned match : matches) {
        std::unordered_map<std::string, std::list<std::size_t>> waiting;
        for (std::size_t i = 0; i < old_.size(); ++i) {
            // In an export, only their names tell objects apart.
            const bool may_match = (match & object_name) != 0 || !old_[i].is_in_export;
            if (may_match && !is_taken[i]) waiting[match_key(match, old_[i])].push_back(i);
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
