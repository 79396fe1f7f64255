#include "engine/copies.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "source/hash.h"

namespace loadlint {
namespace {

std::string identity_of(const Finding& finding, const Workspace& workspace) {
    const auto scope = static_cast<std::size_t>(workspace.file(finding.where.file).scope);
    return fmt::format("{}\n{}\n{}\n{}", finding.rule, finding.object, finding.construct,
                       scope == 0 ? "" : workspace.configuration().scopes[scope - 1].path);
}

/// The findings, grouped by the fault that they tell of.
std::vector<std::vector<Finding*>> group_copies(std::vector<Finding>& findings, const Workspace& workspace) {
    std::unordered_map<std::string, std::size_t> group_of;
    std::unordered_map<std::string, std::size_t> equals_in_file;
    std::vector<std::vector<Finding*>> groups;
    for (Finding& finding : findings) {
        const FileResult& file = workspace.file(finding.where.file).result;
        // Exports repeat an object among others. Hand-written files are copies only if they are equal as a whole.
        const std::string key =
            fmt::format("{}\n{}\n{}", identity_of(finding, workspace), finding.message, file.text_hash);
        const std::size_t count = equals_in_file[fmt::format("{}\n{}", key, index_of(finding.where.file))]++;
        const auto [entry, is_first] = group_of.try_emplace(fmt::format("{}\n{}", key, count), groups.size());
        if (is_first) groups.emplace_back();
        groups[entry->second].push_back(&finding);
    }
    return groups;
}

/// The first copy that lies in a file that was asked for; else the first that points into one; else the first.
Finding* copy_to_show(const std::vector<Finding*>& copies, const Workspace& workspace) {
    const auto is_named = [&](const auto& placed) { return workspace.file(placed.where.file).is_named; };
    return std::ranges::min(copies, {}, [&](const Finding* copy) {
        return is_named(*copy) ? 0 : std::ranges::any_of(copy->related, is_named) ? 1 : 2;
    });
}

}  // namespace

void merge_copies(std::vector<Finding>& findings, const Workspace& workspace) {
    constexpr std::size_t most_related = 20;
    std::vector<Finding> merged;
    for (const std::vector<Finding*>& copies : group_copies(findings, workspace)) {
        Finding* shown = copy_to_show(copies, workspace);
        for (const Finding* copy : copies) {
            if (copy != shown && shown->related.size() < most_related) {
                shown->related.push_back({copy->where, "also in this copy"});
            }
        }
        merged.push_back(std::move(*shown));
    }
    findings = std::move(merged);
}

void assign_fingerprints(std::vector<Finding>& findings, const Workspace& workspace) {
    std::unordered_map<std::string, std::size_t> equals;
    for (Finding& finding : findings) {
        const std::string identity = identity_of(finding, workspace);
        finding.fingerprint = fmt::format("{:016x}", hash_of(fmt::format("{}\n{}", identity, equals[identity]++)));
    }
}

}  // namespace loadlint
