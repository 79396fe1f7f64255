#include "engine/adoption/accept.h"

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <unordered_set>

#include "engine/adoption/contexts.h"
#include "engine/copies.h"
#include "source/paths.h"

namespace loadlint {
namespace {

/// In place of `proofs`, for entries that hold anywhere in their object: these only choose which finding an entry
/// accepts. The surest comes first.
constexpr unsigned likenesses[] = {
    same_path | same_line | same_above | same_below,
    same_path | same_line | same_above,
    same_path | same_line | same_below,
    same_path | same_line,
    same_path | same_above,
    same_path | same_below,
    same_path,
    same_line | same_above | same_below,
    same_line,
    0,
};

/// The finding's file, and its equal copies.
std::vector<std::string> paths_of_copies(const Finding& finding, const Workspace& workspace) {
    std::set<std::string> paths{workspace.file(finding.where.file).path};
    for (const Related& related : finding.related) {
        if (related.message == copy_label) paths.insert(workspace.file(related.where.file).path);
    }
    return {paths.begin(), paths.end()};
}

/// Findings whose fingerprints differ only by their count, and the entries that were written for such findings.
struct Equals {
    std::vector<std::size_t> findings;
    std::vector<std::size_t> entries;
    /// An entry accepts a finding only if their places agree in one of the `proofs`.
    bool needs_proof = false;
};

class Acceptor {
public:
    Acceptor(const Workspace& workspace, Results& results)
        : workspace_(workspace),
          baseline_(workspace.baseline()),
          results_(results),
          entry_of_(results.findings.size()),
          is_used_(baseline_.entries.size()) {}

    void run() {
        std::unordered_map<std::string, Equals> by_identity;
        for (std::size_t i = 0; i < results_.findings.size(); ++i)
            by_identity[identity_of(results_.findings[i], workspace_)].findings.push_back(i);
        std::vector<const Equals*> unsettled;
        std::vector<std::size_t> compared;
        for (auto& [identity, equals] : by_identity) {
            find_entries(identity, equals);
            if (equals.entries.empty() || match_in_order(equals)) continue;
            unsettled.push_back(&equals);
            compared.insert(compared.end(), equals.findings.begin(), equals.findings.end());
        }
        const std::vector<std::string> contexts = contexts_of(compared, workspace_, results_);
        std::size_t first = 0;
        for (const Equals* equals : unsettled) {
            match_by_likeness(*equals, std::span(contexts).subspan(first, equals->findings.size()));
            renumber(*equals);
            first += equals->findings.size();
        }
        move_accepted();
        if (workspace_.is_whole_run()) list_stale();
    }

private:
    void find_entries(const std::string& identity, Equals& equals) {
        for (std::size_t count = 0;; ++count) {
            const Fingerprint fingerprint = fingerprint_of(identity, count);
            const auto entry = baseline_.by_fingerprint.find(spelt(fingerprint));
            if (entry != baseline_.by_fingerprint.end()) {
                fingerprint_of_entry_[entry->second] = fingerprint;
                equals.entries.push_back(entry->second);
            } else if (count >= equals.findings.size()) {
                break;
            }
        }
        // The layout of an export changes with each download, and its objects have names of their own.
        const auto is_in_code = [&](std::size_t finding) {
            const FileId file = results_.findings[finding].where.file;
            return !workspace_.file(file).result.is_export && file != workspace_.configuration_id();
        };
        const auto has_level = [&](std::size_t entry) { return baseline_.entries[entry].level.has_value(); };
        equals.needs_proof =
            std::ranges::all_of(equals.entries, has_level) && std::ranges::all_of(equals.findings, is_in_code);
    }

    Level highest_level_of(std::size_t entry) const { return baseline_.entries[entry].level.value_or(Level::error); }

    /// Pairs findings and entries by their order if that accepts every finding, which spares reading the files.
    bool match_in_order(const Equals& equals) {
        if (equals.needs_proof || equals.entries.size() < equals.findings.size()) return false;
        for (std::size_t i = 0; i < equals.findings.size(); ++i) {
            if (results_.findings[equals.findings[i]].level > highest_level_of(equals.entries[i])) return false;
        }
        for (std::size_t i = 0; i < equals.findings.size(); ++i) pair(equals.findings[i], equals.entries[i]);
        return true;
    }

    /// A routine can move to any file. A script is named after its file, so it has moved only if that is gone.
    bool may_have_moved(const BaselineEntry& entry) {
        if (paths_.empty()) {
            for (const WorkspaceFile& file : workspace_.files()) paths_.insert(file.path);
        }
        return std::ranges::none_of(entry.paths, [&](const std::string& path) {
            return base_name(path) == entry.object && paths_.contains(path);
        });
    }

    void pair(std::size_t finding, std::size_t entry) {
        entry_of_[finding] = entry;
        is_used_[entry] = true;
    }

    /// The new faults are those least like the entries. An entry holds once in each copy that it lists, since copies
    /// that come to differ give a finding each.
    void match_by_likeness(const Equals& equals, std::span<const std::string> contexts) {
        using Likenesses = std::span<const unsigned>;
        std::set<std::pair<std::size_t, std::string_view>> used_copies;
        for (const unsigned likeness : equals.needs_proof ? Likenesses(proofs) : Likenesses(likenesses)) {
            // The most severe come first, since fewer entries accept them.
            std::unordered_map<std::string, std::map<Level, std::deque<std::size_t>, std::greater<>>> waiting;
            for (std::size_t i = 0; i < equals.findings.size(); ++i) {
                if (entry_of_[equals.findings[i]]) continue;
                const Finding& finding = results_.findings[equals.findings[i]];
                for (const std::string& path : paths_of_copies(finding, workspace_))
                    waiting[likeness_key(likeness, path, contexts[i])][finding.level].push_back(equals.findings[i]);
            }
            if (waiting.empty()) return;
            const auto offer = [&](std::size_t entry, std::string_view path) {
                for (auto& [level, alike] : waiting[likeness_key(likeness, path, baseline_.entries[entry].context)]) {
                    // A finding waits once for each of its copies.
                    while (!alike.empty() && entry_of_[alike.front()]) alike.pop_front();
                    if (alike.empty() || level > highest_level_of(entry) || used_copies.contains({entry, path}))
                        continue;
                    used_copies.emplace(entry, path);
                    for (const std::string& copy : paths_of_copies(results_.findings[alike.front()], workspace_)) {
                        const std::vector<std::string>& listed = baseline_.entries[entry].paths;
                        if (const auto found = std::ranges::find(listed, copy); found != listed.end())
                            used_copies.emplace(entry, *found);
                    }
                    return pair(alike.front(), entry);
                }
            };
            for (const std::size_t entry : equals.entries) {
                if ((likeness & same_path) != 0) {
                    for (const std::string& path : baseline_.entries[entry].paths) offer(entry, path);
                } else if (!is_used_[entry] && (!equals.needs_proof || may_have_moved(baseline_.entries[entry]))) {
                    offer(entry, "");
                }
            }
        }
    }

    /// An accepted finding keeps the fingerprint of its entry, so that it is the new one that gets a new one.
    void renumber(const Equals& equals) {
        std::set<Fingerprint> free;
        for (const std::size_t finding : equals.findings) free.insert(results_.findings[finding].fingerprint);
        std::vector<Finding*> others;
        for (const std::size_t index : equals.findings) {
            Finding& finding = results_.findings[index];
            if (entry_of_[index]) finding.fingerprint = fingerprint_of_entry_.at(*entry_of_[index]);
            if (!entry_of_[index] || free.erase(finding.fingerprint) == 0) others.push_back(&finding);
        }
        for (Finding* finding : others) finding->fingerprint = free.extract(free.begin()).value();
    }

    void move_accepted() {
        std::vector<Finding> fresh;
        for (std::size_t i = 0; i < results_.findings.size(); ++i) {
            if (entry_of_[i]) {
                results_.suppressed.push_back(SuppressedFinding::baselined(std::move(results_.findings[i])));
            } else {
                fresh.push_back(std::move(results_.findings[i]));
            }
        }
        results_.findings = std::move(fresh);
    }

    /// A fault that was not looked for may still be there.
    void list_stale() {
        std::set<std::pair<std::string_view, std::string_view>> blind;
        for (const NotChecked& gap : results_.not_checked) blind.emplace(gap.rule, gap.object);
        for (std::size_t i = 0; i < baseline_.entries.size(); ++i) {
            const BaselineEntry& entry = baseline_.entries[i];
            if (!is_used_[i] && workspace_.rules().has(entry.rule) && !blind.contains({entry.rule, entry.object}))
                results_.stale_entries.push_back(entry);
        }
    }

    const Workspace& workspace_;
    const Baseline& baseline_;
    Results& results_;
    std::vector<std::optional<std::size_t>> entry_of_;
    std::map<std::size_t, Fingerprint> fingerprint_of_entry_;
    std::vector<bool> is_used_;
    std::unordered_set<std::string_view> paths_;
};

}  // namespace

void apply_baseline(const Workspace& workspace, Results& results) {
    if (!workspace.baseline().entries.empty()) Acceptor(workspace, results).run();
}

std::vector<BaselineEntry> baseline_entries_for(const Workspace& workspace, Results& results) {
    std::vector<std::string> contexts = contexts_of(workspace, results);
    std::vector<BaselineEntry> entries;
    entries.reserve(contexts.size());
    for (std::size_t i = 0; i < contexts.size(); ++i) {
        const Finding& finding = results.findings[i];
        entries.push_back({.rule = finding.rule,
                           .object = finding.object,
                           .paths = paths_of_copies(finding, workspace),
                           .fingerprint = spelt(finding.fingerprint),
                           .context = std::move(contexts[i]),
                           .level = finding.level});
    }
    return entries;
}

}  // namespace loadlint
