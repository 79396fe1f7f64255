#include "engine/project_step.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "engine/adoption/accept.h"
#include "engine/adoption/suppress.h"
#include "engine/copies.h"
#include "engine/encoding_hints.h"
#include "engine/finding_limit.h"
#include "engine/loose_code.h"
#include "engine/neighbours.h"
#include "engine/sort_by.h"
#include "engine/undeployed.h"
#include "model/data_services.h"
#include "source/errors.h"
#include "source/input_limits.h"
#include "source/parallel.h"

namespace loadlint {
namespace {

/// Calls `visit` with the findings and the gaps of each file and of each project check.
template <class Visit>
void for_each_answer(const Workspace& workspace, std::vector<RuleAnswers>& of_project, Visit visit) {
    for (const WorkspaceFile& file : workspace.files()) visit(file.result);
    for (RuleAnswers& answers : of_project) visit(answers);
}

bool is_in_named_file(const Finding& finding, const Workspace& workspace) {
    const auto is_named = [&](const auto& placed) { return workspace.file(placed.where.file).is_named; };
    return is_named(finding) || std::ranges::any_of(finding.related, is_named);
}

/// Tells which findings can bear on the report of a run that asks for some files only.
class Focus {
public:
    Focus(const Workspace& workspace, std::vector<RuleAnswers>& of_project) : takes_all_(workspace.is_whole_run()) {
        if (takes_all_) return;
        std::vector<std::size_t> counts(workspace.files().size());
        for_each_answer(workspace, of_project, [&](const auto& answers) {
            for (const Finding& finding : answers.findings) {
                if (is_in_named_file(finding, workspace)) subjects_.insert(subject_of(finding));
                // Past the limit, any finding can push out another.
                takes_all_ = takes_all_ || ++counts[index_of(finding.where.file)] > limits::findings_per_file;
            }
        });
    }

    bool takes_all() const { return takes_all_; }
    bool takes(const Finding& finding) const { return takes_all_ || subjects_.contains(subject_of(finding)); }

private:
    /// Findings that are copies of one another, or count as equals for a fingerprint, have this in common.
    static std::uint64_t subject_of(const Finding& finding) {
        return hash_of(ds::last_of_path(finding.object), hash_of(finding.rule));
    }

    bool takes_all_;
    std::unordered_set<std::uint64_t> subjects_;
};

void gather(const Workspace& workspace, std::vector<RuleAnswers> of_project, Results& results) {
    const Focus focus(workspace, of_project);
    std::size_t count = 0;
    for_each_answer(workspace, of_project, [&](const auto& answers) { count += answers.findings.size(); });
    if (focus.takes_all()) results.findings.reserve(count);
    // What is const, because the workspace keeps it, is copied.
    for_each_answer(workspace, of_project, [&](auto& answers) {
        for (auto& finding : answers.findings) {
            if (focus.takes(finding)) results.findings.push_back(std::move(finding));
        }
        for (auto& gap : answers.not_checked) {
            if (focus.takes_all() || workspace.file(gap.where.file).is_named)
                results.not_checked.push_back(std::move(gap));
        }
    });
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

template <class Item>
std::vector<FileId> files_pointed_into(const std::vector<Item>& items, Level lowest = Level::note) {
    std::vector<FileId> files;
    for (const Item& item : items) {
        if (finding_of(item).level < lowest) continue;
        files.push_back(finding_of(item).where.file);
        for (const Related& related : finding_of(item).related) files.push_back(related.where.file);
    }
    std::ranges::sort(files);
    files.erase(std::unique(files.begin(), files.end()), files.end());
    return files;
}

void describe_files(const Workspace& workspace, Results& results) {
    const std::filesystem::path here = std::filesystem::current_path();
    const PathSpeller from_here(workspace.site().root, here);
    const PathSpeller from_repository(workspace.site().root, workspace.site().repository.value_or(here));
    const auto describe = [&](FileId id) {
        const WorkspaceFile& file = workspace.file(id);
        ResultFile& described = results.files[index_of(id)];
        if (!described.path.empty()) return;
        described = {from_here(file.path), from_repository(file.path), file.result.kind,  file.result.is_export,
                     file.is_named,        std::move(described.shown), file.result.unread};
    };
    for (std::uint32_t id = 0; id < results.files.size(); ++id) {
        if (workspace.files()[id].is_named) describe(FileId{id});
    }
    std::ranges::for_each(files_pointed_into(results.findings), describe);
    std::ranges::for_each(files_pointed_into(results.suppressed), describe);
    std::ranges::for_each(files_pointed_into(results.past_limit), describe);
}

/// Messages show a work flow under one of its jobs. Its object is its own name, which a new job does not change.
void name_objects_without_callers(const Workspace& workspace, Results& results) {
    const auto shorten = [&](auto& item) {
        if (workspace.file(item.where.file).result.has_caller_paths) item.object = ds::last_of_path(item.object);
    };
    std::ranges::for_each(results.findings, shorten);
    std::ranges::for_each(results.not_checked, shorten);
}

template <class Item, class Key>
void sort_and_drop_repeats(std::vector<Item>& items, Key key) {
    sort_by(items, key);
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

void keep_what_was_asked_for(const Workspace& workspace, Results& results) {
    const auto is_elsewhere = [&](const auto& item) { return !is_in_named_file(finding_of(item), workspace); };
    std::erase_if(results.findings, is_elsewhere);
    std::erase_if(results.suppressed, is_elsewhere);
    std::erase_if(results.past_limit, is_elsewhere);
    std::erase_if(results.not_checked, [&](const NotChecked& gap) { return !workspace.file(gap.where.file).is_named; });
}

template <class Item>
void load_texts_of(const std::vector<Item>& items, const Workspace& workspace, Results& results,
                   Level lowest = Level::note) {
    const std::vector<FileId> files = files_pointed_into(items, lowest);
    for_each_in_parallel(files.size(), workspace.jobs(),
                         [&](std::size_t i) { load_shown_text(workspace, files[i], results); });
}

Results results_from(const Workspace& workspace, std::vector<RuleAnswers> of_project) {
    Results results{std::vector<ResultFile>(workspace.files().size())};
    gather(workspace, std::move(of_project), results);
    excuse_drafts(workspace, results);
    heed_neighbours(workspace, results);
    excuse_undeployed(workspace, results);
    name_objects_without_callers(workspace, results);
    // Before copies are merged, since an `[[ignore]]` can hold for one copy and not for another.
    apply_suppressions(workspace, results);

    // Fingerprints count equals in an order that does not depend on the working folder.
    sort_results(results, [&](Location where) -> const std::string& { return workspace.file(where.file).path; });
    merge_copies(results.findings, workspace);
    merge_copies(results.suppressed, workspace);
    assign_fingerprints(results, workspace);
    apply_baseline(workspace, results);
    // Last, so that accepted findings do not use up the room of new ones.
    limit_findings(workspace, results);

    keep_what_was_asked_for(workspace, results);
    describe_files(workspace, results);
    sort_as_shown(results);
    return results;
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
    load_texts_of(results.suppressed, workspace, results);
}

void load_shown_texts(const Workspace& workspace, Results& results, std::size_t most_notes_shown) {
    const auto notes = static_cast<std::size_t>(std::ranges::count(results.findings, Level::note, &Finding::level));
    load_texts_of(results.findings, workspace, results, notes > most_notes_shown ? Level::warning : Level::note);
    load_texts_of(results.past_limit, workspace, results);
    add_encoding_hints(results);
}

Results judge(const Workspace& workspace, const Project& project) {
    Results results = results_from(workspace, workspace.run_project_checks(project));
    load_shown_texts(workspace, results);
    return results;
}

Results judge_once(Workspace& workspace, const Project& project, RuleAnswers further) {
    std::vector<RuleAnswers> answers = workspace.take_file_answers();
    std::ranges::move(workspace.run_project_checks(project), std::back_inserter(answers));
    answers.push_back(std::move(further));
    return results_from(workspace, std::move(answers));
}

Results judge_files_alone(const Workspace& workspace) {
    Results results = results_from(workspace, {});
    load_shown_texts(workspace, results);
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
    std::unordered_map<Fingerprint, std::size_t> equals;
    all.for_each_finding([&](Finding& finding) {
        const std::size_t count = equals[finding.fingerprint]++;
        if (count > 0) finding.fingerprint = fingerprint_of(spelt(finding.fingerprint), count);
    });
    return all;
}

}  // namespace loadlint
