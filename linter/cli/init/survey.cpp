#include "cli/init/survey.h"

#include <set>

#include "analysis/stages.h"
#include "report/escape.h"
#include "source/glob.h"
#include "source/paths.h"
#include "source/text.h"

namespace loadlint {
namespace {

/// The words of the last name in `folder`, in lower case.
std::vector<std::string> words_in_name(std::string_view folder) {
    folder.remove_suffix(1);
    std::string name = lower(base_name(folder));
    std::ranges::replace_if(
        name, [](char c) { return !is_alphanumeric(c); }, ' ');
    const std::vector<std::string_view> words = words_of(name);
    return {words.begin(), words.end()};
}

std::vector<std::string> systems_side_by_side(const std::set<std::string>& folders) {
    std::map<std::string, std::vector<std::string>> by_parent;
    for (const std::string& folder : folders) {
        if (std::ranges::any_of(words_in_name(folder), is_stage_word))
            by_parent[std::string(parent_folder(folder))].push_back(folder);
    }
    std::vector<std::string> systems;
    for (auto& [parent, siblings] : by_parent) {
        if (folders.contains(parent + "test/")) siblings.push_back(parent + "test/");
        if (siblings.size() > 1) std::ranges::copy(siblings, std::back_inserter(systems));
    }
    return systems;
}

}  // namespace

std::vector<std::string> folders_above(std::string_view path) {
    std::vector<std::string> folders;
    for (std::size_t at = 0; (at = path.find('/', at)) != std::string_view::npos;)
        folders.emplace_back(path.substr(0, ++at));
    return folders;
}

std::string as_pattern(std::string_view text) {
    return escaped(text, {{'*', "\\*"}, {'?', "\\?"}, {'[', "\\["}, {'\\', "\\\\"}});
}

Survey survey_of(const Workspace& workspace, const Results& results) {
    Survey survey{find_foreign_folders(workspace, results)};
    std::vector<bool> is_counted;
    std::set<std::string> folders;
    for (const WorkspaceFile& file : workspace.files()) {
        is_counted.push_back(std::ranges::none_of(survey.foreign_folders, [&](const ForeignFolder& folder) {
            return folder.is_certain && pattern_covers(folder.pattern, file.path);
        }));
        if (!is_counted.back() || file.result.kind.empty()) continue;
        ++survey.files_by_kind[file.result.kind];
        for (std::string& folder : folders_above(file.path)) folders.insert(std::move(folder));
    }
    survey.systems = systems_side_by_side(folders);
    for (const Finding& finding : results.findings)
        survey.finding_count += is_counted[index_of(finding.where.file)] ? 1 : 0;
    for (const NotChecked& gap : results.not_checked) {
        if (is_counted[index_of(gap.where.file)]) survey.gaps[gap.rule].push_back(&gap);
    }
    return survey;
}

}  // namespace loadlint
