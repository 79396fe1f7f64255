#include "engine/adoption/accept.h"

#include <fmt/format.h>

#include <deque>
#include <set>

#include "engine/copies.h"
#include "engine/project_step.h"
#include "source/hash.h"
#include "source/text.h"

namespace loadlint {
namespace {

/// Ignores blanks and letter case, as fingerprints do.
std::string short_hash(std::string_view code) {
    std::string plain = upper(code);
    std::erase_if(plain, is_blank);
    return fmt::format("{:04x}", hash_of(plain) & 0xFFFFU);
}

std::string context_at(std::string_view text, std::size_t offset) {
    // An export can be one long line.
    constexpr std::size_t reach = 300;
    offset = std::min(offset, text.size());
    const std::size_t from = offset - std::min(offset, reach);
    const std::string_view near = text.substr(from, offset - from + reach);
    const std::size_t begin = near.substr(0, offset - from).find_last_of("\r\n") + 1;
    const std::size_t end = std::min(near.find_first_of("\r\n", offset - from), near.size());
    const std::string_view above = trim(near.substr(0, begin));
    const std::string_view below = trim(near.substr(end));
    return fmt::format("{} {} {}", short_hash(near.substr(begin, end - begin)),
                       short_hash(above.substr(above.find_last_of("\r\n") + 1)),
                       short_hash(below.substr(0, below.find_first_of("\r\n"))));
}

/// What a finding and an entry can have in common. The first three are the parts of a context.
enum Likeness : unsigned { same_line = 1, same_above = 2, same_below = 4, same_path = 8 };

/// From the surest to the weakest.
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

std::string likeness_key(unsigned likeness, std::string_view path, std::string_view context) {
    std::string key((likeness & same_path) != 0 ? path : "");
    unsigned part = same_line;
    for (const std::string_view hash : words_of(context)) {
        if (part < same_path && (likeness & part) != 0) key += fmt::format("\n{}", hash);
        part <<= 1U;
    }
    return key;
}

/// Findings whose fingerprints differ only by their count, and the entries that were written for such findings.
struct Equals {
    std::vector<std::size_t> findings;
    std::vector<std::size_t> entries;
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
        for (auto& [identity, equals] : by_identity) match(identity, equals);
        move_accepted();
        if (workspace_.is_whole_run()) list_stale();
    }

private:
    void match(const std::string& identity, Equals& equals) {
        for (std::size_t count = 0;; ++count) {
            const auto entry = baseline_.by_fingerprint.find(fingerprint_of(identity, count));
            if (entry != baseline_.by_fingerprint.end()) {
                equals.entries.push_back(entry->second);
            } else if (count >= equals.findings.size()) {
                break;
            }
        }
        if (equals.entries.size() >= equals.findings.size()) {
            for (std::size_t i = 0; i < equals.findings.size(); ++i) pair(equals.findings[i], equals.entries[i]);
        } else if (!equals.entries.empty()) {
            match_by_likeness(equals);
            renumber(equals);
        }
    }

    void pair(std::size_t finding, std::size_t entry) {
        entry_of_[finding] = entry;
        is_used_[entry] = true;
    }

    /// There are more faults than were accepted, and the new ones are those least like the entries. An entry holds
    /// once in each copy that it lists, since copies that come to differ give a finding each.
    void match_by_likeness(const Equals& equals) {
        std::vector<std::string> contexts;
        for (const std::size_t finding : equals.findings) {
            const Location where = results_.findings[finding].where;
            load_shown_text(workspace_, where.file, results_);
            contexts.push_back(context_at(results_.file(where).shown->text, where.span.begin));
        }
        std::set<std::pair<std::size_t, std::string_view>> used_copies;
        for (const unsigned likeness : likenesses) {
            std::unordered_map<std::string, std::deque<std::size_t>> waiting;
            for (std::size_t i = 0; i < equals.findings.size(); ++i) {
                if (entry_of_[equals.findings[i]]) continue;
                const std::string& path = workspace_.file(results_.findings[equals.findings[i]].where.file).path;
                waiting[likeness_key(likeness, path, contexts[i])].push_back(equals.findings[i]);
            }
            const auto offer = [&](std::size_t entry, std::string_view path) {
                std::deque<std::size_t>& alike =
                    waiting[likeness_key(likeness, path, baseline_.entries[entry].context)];
                if (alike.empty() || !used_copies.emplace(entry, path).second) return;
                pair(alike.front(), entry);
                alike.pop_front();
            };
            for (const std::size_t entry : equals.entries) {
                if ((likeness & same_path) != 0) {
                    for (const std::string& path : baseline_.entries[entry].paths) offer(entry, path);
                } else if (!is_used_[entry]) {
                    offer(entry, "");
                }
            }
        }
    }

    /// An accepted finding keeps the fingerprint of its entry, so that it is the new one that gets a new one.
    void renumber(const Equals& equals) {
        std::set<std::string> free;
        for (const std::size_t finding : equals.findings) free.insert(results_.findings[finding].fingerprint);
        std::vector<Finding*> others;
        for (const std::size_t index : equals.findings) {
            Finding& finding = results_.findings[index];
            if (entry_of_[index]) finding.fingerprint = baseline_.entries[*entry_of_[index]].fingerprint;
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
    std::vector<bool> is_used_;
};

}  // namespace

void apply_baseline(const Workspace& workspace, Results& results) {
    if (!workspace.baseline().entries.empty()) Acceptor(workspace, results).run();
}

BaselineEntry baseline_entry_for(const Finding& finding, const Workspace& workspace, const Results& results) {
    std::set<std::string> paths{workspace.file(finding.where.file).path};
    for (const Related& related : finding.related) {
        if (related.message == copy_label) paths.insert(workspace.file(related.where.file).path);
    }
    return {.rule = finding.rule,
            .object = finding.object,
            .paths = {paths.begin(), paths.end()},
            .fingerprint = finding.fingerprint,
            .context = context_at(results.file(finding.where).shown->text, finding.where.span.begin)};
}

}  // namespace loadlint
