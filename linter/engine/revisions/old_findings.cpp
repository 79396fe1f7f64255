#include "engine/revisions/old_findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <unordered_map>
#include <utility>

#include "engine/adoption/contexts.h"
#include "engine/copies.h"
#include "source/paths.h"

namespace loadlint {
namespace {

using Traits = OldFindings::Traits;

/// A script, or a file that cannot be read, goes by its file's name, which a renaming changes.
std::string unless_file_name(const std::string& name, std::string_view path) {
    return name == path || name == base_name(path) ? std::string{} : name;
}

}  // namespace

std::vector<Traits> OldFindings::traits_of(const Workspace& workspace, Results& results) const {
    std::vector<std::string> contexts = contexts_of(workspace, results);
    const FailOn fail_on = fail_on_.value_or(workspace.configuration().fail_on);
    std::vector<Traits> all;
    all.reserve(contexts.size());
    for (std::size_t i = 0; i < contexts.size(); ++i) {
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
    const auto match = [&](unsigned proof, bool needs_same_object) {
        if (unmatched.empty()) return;
        const auto key_of = [&](const Traits& traits) {
            return fmt::format("{}\n{}\n{}", traits.fault, needs_same_object ? traits.object : "",
                               likeness_key(proof, traits.path, traits.context));
        };
        std::unordered_map<std::string, std::list<std::size_t>> waiting;
        for (std::size_t i = 0; i < old_.size(); ++i) {
            // In an export, only their names tell objects apart.
            const bool may_match = needs_same_object || !old_[i].is_in_export;
            if (may_match && !is_taken[i]) waiting[key_of(old_[i])].push_back(i);
        }
        for (const auto& item : unmatched) {
            const Traits& now = item.second;
            std::list<std::size_t>& alike = waiting[key_of(now)];
            const auto old = std::ranges::find_if(
                alike, [&](std::size_t i) { return old_[i].level >= now.level && (old_[i].fails || !now.fails); });
            if (old == alike.end()) continue;
            is_taken[*old] = true;
            alike.erase(old);
            found.insert(item.first);
        }
        std::erase_if(unmatched, [&](const auto& item) { return found.contains(item.first); });
    };
    for (const unsigned proof : proofs) match(proof, true);
    // The code has moved to another routine, or its routine was renamed.
    match(same_statement, false);
    return found;
}

}  // namespace loadlint
