#include "engine/copies.h"

#include <fmt/core.h>

#include <unordered_map>

#include "source/hash.h"

namespace loadlint {
namespace {

std::string identity_of(const Finding& finding, const Workspace& workspace) {
    const auto scope = static_cast<std::size_t>(workspace.file(finding.where.file).scope);
    return fmt::format("{}\n{}\n{}\n{}", finding.rule, finding.object, finding.construct,
                       scope == 0 ? "" : workspace.configuration().scopes[scope - 1].path);
}

}  // namespace

void merge_copies(std::vector<Finding>& findings, const Workspace& workspace) {
    constexpr std::size_t most_related = 20;
    std::unordered_map<std::string, std::size_t> first_copy;
    std::unordered_map<std::string, std::size_t> equals_in_file;
    std::vector<Finding> merged;
    std::optional<FileId> current;
    for (Finding& finding : findings) {
        const WorkspaceFile& file = workspace.file(finding.where.file);
        if (std::exchange(current, finding.where.file) != finding.where.file) equals_in_file = {};
        // Exports repeat an object among others. Hand-written files are copies only if they are equal as a whole.
        const std::string key = fmt::format("{}\n{}\n{}", identity_of(finding, workspace), finding.message,
                                            file.result.is_export ? 0 : file.result.text_hash);
        const auto [entry, is_first] =
            first_copy.try_emplace(fmt::format("{}\n{}", key, equals_in_file[key]++), merged.size());
        if (is_first) {
            merged.push_back(std::move(finding));
            continue;
        }
        Finding& kept = merged[entry->second];
        const auto is_asked_for = [&](const Finding& copy) { return workspace.file(copy.where.file).is_named; };
        if (is_asked_for(finding) && !is_asked_for(kept)) std::swap(kept, finding);
        if (kept.related.size() < most_related) kept.related.push_back({finding.where, "also in this copy"});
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
