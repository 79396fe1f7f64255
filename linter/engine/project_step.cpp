#include "engine/project_step.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "engine/adoption/accept.h"
#include "engine/adoption/suppress.h"
#include "engine/copies.h"
#include "engine/finding_limit.h"
#include "model/data_services.h"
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
        // Only from a folder inside the root does the way differ from file to file.
        if (!("/" + down).ends_with("/..")) prefix_ = down == "." ? "" : down + "/";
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

/// Messages show a work flow under one of its jobs. Its object is its own name, which a new job does not change.
void name_objects_without_callers(Results& results) {
    for (Finding& finding : results.findings) finding.object = ds::last_of_path(finding.object);
    for (NotChecked& gap : results.not_checked) gap.object = ds::last_of_path(gap.object);
}

template <class Item, class Key>
void sort_and_drop_repeats(std::vector<Item>& items, Key key) {
    std::ranges::stable_sort(items, {}, key);
    const auto are_equal = [&](const Item& a, const Item& b) { return key(a) == key(b); };
    items.erase(std::unique(items.begin(), items.end(), are_equal), items.end());
}

template <class PathOf>
void sort_results(Results& results, PathOf path_of) {
    const auto place_of = [&](const auto& item) {
        const Finding& finding = finding_of(item);
        return std::tie(path_of(finding.where), finding.where.span.begin, finding.rule, finding.message);
    };
    sort_and_drop_repeats(results.findings, place_of);
    sort_and_drop_repeats(results.suppressed, place_of);
    sort_and_drop_repeats(results.not_checked, [&](const NotChecked& gap) {
        return std::tie(path_of(gap.where), gap.rule, gap.object, gap.reason);
    });
}

void keep_what_was_asked_for(Results& results) {
    const auto is_named = [&](const auto& placed) { return results.file(placed.where).is_named; };
    const auto is_elsewhere = [&](const auto& item) {
        return !is_named(finding_of(item)) && std::ranges::none_of(finding_of(item).related, is_named);
    };
    std::erase_if(results.findings, is_elsewhere);
    std::erase_if(results.suppressed, is_elsewhere);
    std::erase_if(results.not_checked, std::not_fn(is_named));
}

void load_texts_of(const Finding& finding, const Workspace& workspace, Results& results) {
    load_shown_text(workspace, finding.where.file, results);
    for (const Related& related : finding.related) load_shown_text(workspace, related.where.file, results);
}

/// Renumbers the files of `part` to follow `count` others.
void shift_files(Results& part, std::size_t count) {
    const auto shift = [&](Location& where) {
        where.file = FileId{static_cast<std::uint32_t>(index_of(where.file) + count)};
    };
    part.for_each_finding([&](Finding& finding) {
        shift(finding.where);
        for (Related& related : finding.related) shift(related.where);
    });
    for (NotChecked& gap : part.not_checked) shift(gap.where);
}

}  // namespace

void sort_as_shown(Results& results) {
    sort_results(results, [&](Location where) -> const std::string& { return results.file(where).path; });
}

void load_shown_text(const Workspace& workspace, FileId file, Results& results) {
    std::shared_ptr<const ShownText>& shown = results.files[index_of(file)].shown;
    try {
        if (!shown) shown = std::make_shared<const ShownText>(workspace.text_of(file));
    } catch (const ReadError&) {
        shown = std::make_shared<const ShownText>("");
    } catch (const std::bad_alloc&) {
        shown = std::make_shared<const ShownText>("");
    }
}

void load_suppressed_texts(const Workspace& workspace, Results& results) {
    for (const SuppressedFinding& item : results.suppressed) load_texts_of(item.finding, workspace, results);
}

Results judge(const Workspace& workspace, const Project& project) {
    Results results{describe_files(workspace)};
    run_checks(workspace, project, results);
    name_objects_without_callers(results);
    // Before copies are merged, since an `[[ignore]]` can hold for one copy and not for another.
    apply_suppressions(workspace, results);

    // Fingerprints count equals in an order that does not depend on the working folder.
    sort_results(results, [&](Location where) -> const std::string& { return workspace.file(where.file).path; });
    merge_copies(results.findings, workspace);
    merge_copies(results.suppressed, workspace);
    limit_findings(workspace, results);
    assign_fingerprints(results, workspace);
    apply_baseline(workspace, results);

    keep_what_was_asked_for(results);
    sort_as_shown(results);
    for (const Finding& finding : results.findings) load_texts_of(finding, workspace, results);
    return results;
}

Results joined(std::vector<Results> parts) {
    if (parts.size() == 1) return std::move(parts.front());
    Results all;
    const auto append = [](auto& from, auto& to) { std::ranges::move(from, std::back_inserter(to)); };
    for (Results& part : parts) {
        shift_files(part, all.files.size());
        append(part.files, all.files);
        append(part.findings, all.findings);
        append(part.not_checked, all.not_checked);
        append(part.suppressed, all.suppressed);
        append(part.stale_entries, all.stale_entries);
    }
    sort_as_shown(all);
    // CI servers take findings of one fingerprint for one finding.
    std::unordered_map<std::string, std::size_t> equals;
    all.for_each_finding([&](Finding& finding) {
        const std::size_t count = equals[finding.fingerprint]++;
        if (count > 0) finding.fingerprint = fingerprint_of(finding.fingerprint, count);
    });
    return all;
}

}  // namespace loadlint
