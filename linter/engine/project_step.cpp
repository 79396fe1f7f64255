#include "engine/project_step.h"

#include <algorithm>
#include <tuple>

#include "engine/copies.h"
#include "source/errors.h"

namespace loadlint {
namespace {

void run_checks(const Workspace& workspace, const Project& project, Results& results) {
    for (const WorkspaceFile& file : workspace.files()) {
        std::ranges::copy(file.result.findings, std::back_inserter(results.findings));
        std::ranges::copy(file.result.not_checked, std::back_inserter(results.not_checked));
    }
    for (const RuleSet::Active& active : workspace.rules().active()) {
        Report report(active.entry->name, results.findings, results.not_checked);
        if (active.entry->rule->check_project != nullptr) active.entry->rule->check_project(project, report);
    }
    for (Finding& finding : results.findings) finding.level = workspace.rules().level_of(finding);
}

/// Spells paths that are relative to the root as seen from another folder.
class PathSpeller {
public:
    PathSpeller(const std::filesystem::path& root, const std::filesystem::path& base) : root_(root), base_(base) {
        const std::string down = root.lexically_proximate(base).generic_string();
        if (!down.starts_with("..")) prefix_ = down == "." ? "" : down + "/";
    }

    std::string operator()(const std::string& path) const {
        if (prefix_ && !path.starts_with("../")) return *prefix_ + path;
        return (root_ / path).lexically_normal().lexically_proximate(base_).generic_string();
    }

private:
    std::filesystem::path root_;
    std::filesystem::path base_;
    std::optional<std::string> prefix_;
};

std::vector<ResultFile> describe_files(const Workspace& workspace) {
    const std::filesystem::path here = std::filesystem::current_path();
    const PathSpeller from_here(workspace.site().root, here);
    const PathSpeller from_repository(workspace.site().root, workspace.site().repository.value_or(here));
    std::vector<ResultFile> files;
    files.reserve(workspace.files().size());
    for (const WorkspaceFile& file : workspace.files()) {
        files.push_back(
            {from_here(file.path), from_repository(file.path), file.result.kind, file.result.is_export, file.is_named});
    }
    return files;
}

template <class Item, class Key>
void sort_and_drop_repeats(std::vector<Item>& items, Key key) {
    std::ranges::stable_sort(items, {}, key);
    const auto are_equal = [&](const Item& a, const Item& b) { return key(a) == key(b); };
    items.erase(std::unique(items.begin(), items.end(), are_equal), items.end());
}

template <class PathOf>
void sort_results(Results& results, PathOf path_of) {
    sort_and_drop_repeats(results.findings, [&](const Finding& finding) {
        return std::tie(path_of(finding.where), finding.where.span.begin, finding.rule, finding.message);
    });
    sort_and_drop_repeats(results.not_checked, [&](const NotChecked& gap) {
        return std::tie(path_of(gap.where), gap.rule, gap.object, gap.reason);
    });
}

void keep_what_was_asked_for(Results& results) {
    const auto is_named = [&](const auto& placed) { return results.file(placed.where).is_named; };
    std::erase_if(results.findings, [&](const Finding& finding) {
        return !is_named(finding) && std::ranges::none_of(finding.related, is_named);
    });
    std::erase_if(results.not_checked, std::not_fn(is_named));
}

/// Texts are not kept after the per-file step; the few that a report shows are read again.
void load_shown_texts(const Workspace& workspace, Results& results) {
    const auto load = [&](Location where) {
        std::shared_ptr<const ShownText>& shown = results.files[index_of(where.file)].shown;
        try {
            if (!shown) shown = std::make_shared<const ShownText>(readable_text(workspace.bytes_of(where.file)));
        } catch (const ReadError&) {
            shown = std::make_shared<const ShownText>("");
        }
    };
    for (const Finding& finding : results.findings) {
        load(finding.where);
        for (const Related& related : finding.related) load(related.where);
    }
}

}  // namespace

Results judge(const Workspace& workspace, const Project& project) {
    Results results{describe_files(workspace)};
    run_checks(workspace, project, results);

    // Fingerprints count equals in an order that does not depend on the working folder.
    sort_results(results, [&](Location where) -> const std::string& { return workspace.file(where.file).path; });
    merge_copies(results.findings, workspace);
    assign_fingerprints(results.findings, workspace);

    keep_what_was_asked_for(results);
    sort_results(results, [&](Location where) -> const std::string& { return results.file(where).path; });
    load_shown_texts(workspace, results);
    return results;
}

}  // namespace loadlint
