#include "engine/copies.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include <absl/container/flat_hash_map.h>

#include "source/hash.h"

namespace loadlint {
namespace {

/// Exports repeat an object among others. Hand-written files are copies only if they are equal as a whole.
std::vector<bool> files_with_copies(const Workspace& workspace) {
    absl::flat_hash_map<std::uint64_t, std::size_t> equal_files;
    for (const WorkspaceFile& file : workspace.files()) ++equal_files[file.result.text_hash];
    std::vector<bool> has_copy;
    has_copy.reserve(workspace.files().size());
    for (const WorkspaceFile& file : workspace.files()) has_copy.push_back(equal_files[file.result.text_hash] > 1);
    return has_copy;
}

/// The findings that may have copies, grouped by the fault that they tell of.
template <class Item>
std::vector<std::vector<Item*>> group_copies(std::vector<Item>& items, const Workspace& workspace) {
    const std::vector<bool> has_copy = files_with_copies(workspace);
    absl::flat_hash_map<std::pair<std::string, std::size_t>, std::size_t> group_of;
    absl::flat_hash_map<std::pair<std::string, FileId>, std::size_t> equals_in_file;
    std::vector<std::vector<Item*>> groups;
    for (Item& item : items) {
        const Finding& finding = finding_of(item);
        if (!has_copy[index_of(finding.where.file)]) continue;
        std::string key = fmt::format("{}\n{}\n{}", identity_of(finding, workspace), finding.message,
                                      workspace.file(finding.where.file).result.text_hash);
        const std::size_t count = equals_in_file[{key, finding.where.file}]++;
        const auto [entry, is_first] = group_of.try_emplace({std::move(key), count}, groups.size());
        if (is_first) groups.emplace_back();
        groups[entry->second].push_back(&item);
    }
    return groups;
}

/// A copy that lies in a file that was asked for, or else points into one. Of those the most severe, since a copy that
/// nothing deploys has only a note.
template <class Item>
Item* copy_to_show(const std::vector<Item*>& copies, const Workspace& workspace) {
    const auto is_named = [&](const auto& placed) { return workspace.file(placed.where.file).is_named; };
    return std::ranges::min(copies, {}, [&](const Item* item) {
        const Finding& copy = finding_of(*item);
        const int distance = is_named(copy) ? 0 : std::ranges::any_of(copy.related, is_named) ? 1 : 2;
        return std::pair(distance, -static_cast<int>(copy.level));
    });
}

template <class Item>
void merge_items(std::vector<Item>& items, const Workspace& workspace) {
    constexpr std::size_t most_related = 20;
    if (items.size() < 2) return;
    for (const std::vector<Item*>& copies : group_copies(items, workspace)) {
        Item* shown = copy_to_show(copies, workspace);
        std::vector<Related>& related = finding_of(*shown).related;
        for (const Item* copy : copies) {
            if (copy == shown || related.size() >= most_related) continue;
            related.push_back({finding_of(*copy).where});
            related.back().message = copy_label;
        }
        // Fingerprints count equals in this order, so the one that is shown takes the place of the first.
        std::swap(*shown, *copies.front());
        for (Item* copy : std::span(copies).subspan(1)) *copy = {};
    }
    std::erase_if(items, [](const Item& item) { return finding_of(item).rule.empty(); });
}

void append_identity(fmt::memory_buffer& text, const Finding& finding, const Workspace& workspace) {
    const std::size_t scope = index_of(workspace.file(finding.where.file).scope);
    const std::string_view path = scope == 0 ? std::string_view{} : workspace.configuration().scopes[scope - 1].path;
    fmt::format_to(fmt::appender(text), FMT_COMPILE("{}\n{}\n{}\n{}"), finding.rule, finding.object, finding.construct,
                   path);
}

}  // namespace

void merge_copies(std::vector<Finding>& findings, const Workspace& workspace) {
    merge_items(findings, workspace);
}

void merge_copies(std::vector<SuppressedFinding>& suppressed, const Workspace& workspace) {
    merge_items(suppressed, workspace);
}

std::string identity_of(const Finding& finding, const Workspace& workspace) {
    fmt::memory_buffer identity;
    append_identity(identity, finding, workspace);
    return fmt::to_string(identity);
}

Fingerprint fingerprint_of(std::string_view identity, std::size_t count) {
    fmt::memory_buffer counted;
    fmt::format_to(fmt::appender(counted), FMT_COMPILE("{}\n{}"), identity, count);
    return Fingerprint{hash_of({counted.data(), counted.size()})};
}

void assign_fingerprints(Results& results, const Workspace& workspace) {
    absl::flat_hash_map<Fingerprint, std::size_t> equals;
    equals.reserve(results.findings.size());
    fmt::memory_buffer identity;
    results.for_each_finding([&](Finding& finding) {
        identity.clear();
        append_identity(identity, finding, workspace);
        const std::string_view text(identity.data(), identity.size());
        finding.fingerprint = fingerprint_of(text, 0);
        const std::size_t count = equals[finding.fingerprint]++;
        if (count > 0) finding.fingerprint = fingerprint_of(text, count);
    });
}

}  // namespace loadlint
