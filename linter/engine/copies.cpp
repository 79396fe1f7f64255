#include "engine/copies.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "source/hash.h"

namespace loadlint {
namespace {

/// The findings, grouped by the fault that they tell of.
template <class Item>
std::vector<std::vector<Item*>> group_copies(std::vector<Item>& items, const Workspace& workspace) {
    std::unordered_map<std::string, std::size_t> group_of;
    std::unordered_map<std::string, std::size_t> equals_in_file;
    std::vector<std::vector<Item*>> groups;
    for (Item& item : items) {
        const Finding& finding = finding_of(item);
        const FileResult& file = workspace.file(finding.where.file).result;
        // Exports repeat an object among others. Hand-written files are copies only if they are equal as a whole.
        const std::string key =
            fmt::format("{}\n{}\n{}", identity_of(finding, workspace), finding.message, file.text_hash);
        const std::size_t count = equals_in_file[fmt::format("{}\n{}", key, index_of(finding.where.file))]++;
        const auto [entry, is_first] = group_of.try_emplace(fmt::format("{}\n{}", key, count), groups.size());
        if (is_first) groups.emplace_back();
        groups[entry->second].push_back(&item);
    }
    return groups;
}

/// The first copy that lies in a file that was asked for; else the first that points into one; else the first.
template <class Item>
Item* copy_to_show(const std::vector<Item*>& copies, const Workspace& workspace) {
    const auto is_named = [&](const auto& placed) { return workspace.file(placed.where.file).is_named; };
    return std::ranges::min(copies, {}, [&](const Item* item) {
        const Finding& copy = finding_of(*item);
        return is_named(copy) ? 0 : std::ranges::any_of(copy.related, is_named) ? 1 : 2;
    });
}

template <class Item>
void merge_items(std::vector<Item>& items, const Workspace& workspace) {
    constexpr std::size_t most_related = 20;
    std::vector<Item> merged;
    for (const std::vector<Item*>& copies : group_copies(items, workspace)) {
        Item* shown = copy_to_show(copies, workspace);
        std::vector<Related>& related = finding_of(*shown).related;
        for (const Item* copy : copies) {
            if (copy == shown || related.size() >= most_related) continue;
            related.push_back({finding_of(*copy).where});
            related.back().message = copy_label;
        }
        merged.push_back(std::move(*shown));
    }
    items = std::move(merged);
}

}  // namespace

void merge_copies(std::vector<Finding>& findings, const Workspace& workspace) {
    merge_items(findings, workspace);
}

void merge_copies(std::vector<SuppressedFinding>& suppressed, const Workspace& workspace) {
    merge_items(suppressed, workspace);
}

std::string identity_of(const Finding& finding, const Workspace& workspace) {
    const std::size_t scope = index_of(workspace.file(finding.where.file).scope);
    return fmt::format("{}\n{}\n{}\n{}", finding.rule, finding.object, finding.construct,
                       scope == 0 ? "" : workspace.configuration().scopes[scope - 1].path);
}

std::string fingerprint_of(std::string_view identity, std::size_t count) {
    return fmt::format("{:016x}", hash_of(fmt::format("{}\n{}", identity, count)));
}

void assign_fingerprints(Results& results, const Workspace& workspace) {
    std::unordered_map<std::string, std::size_t> equals;
    results.for_each_finding([&](Finding& finding) {
        const std::string identity = identity_of(finding, workspace);
        finding.fingerprint = fingerprint_of(identity, equals[identity]++);
    });
}

}  // namespace loadlint
