#include "engine/projects.h"

#include <map>

namespace loadlint {

std::vector<Workspace> open_projects(WorkspaceOptions options) {
    std::vector<Workspace> workspaces;
    if (options.configuration_file) {
        workspaces.emplace_back(options);
        return workspaces;
    }

    // A project sorts before those below it, so each has all its paths by the time that it is opened.
    std::map<std::filesystem::path, std::vector<std::filesystem::path>> paths_by_root;
    for (const std::vector<std::filesystem::path>& paths : group_by_project(options.paths))
        std::ranges::copy(paths, std::back_inserter(paths_by_root[find_site(paths, std::nullopt).root]));

    options.stops_at_nested_projects = true;
    for (const auto& [root, paths] : paths_by_root) {
        options.paths = paths;
        const Workspace& workspace = workspaces.emplace_back(options);
        for (const std::string& folder : workspace.nested_projects()) {
            if (workspace.site().names(folder + "/")) paths_by_root[root / folder].push_back(root / folder);
        }
    }
    return workspaces;
}

}  // namespace loadlint
