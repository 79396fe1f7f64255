#include "engine/projects.h"

#include <map>

namespace loadlint {
namespace {

/// A project sorts before those below it, so each has all its paths by the time that it is opened.
using SitesByRoot = std::map<std::filesystem::path, Site>;

std::vector<Workspace> open_with_nested(SitesByRoot sites, WorkspaceOptions options) {
    options.stops_at_nested_projects = !options.configuration_file;
    std::vector<Workspace> workspaces;
    for (const auto& [root, site] : sites) {
        const Workspace& workspace = workspaces.emplace_back(site, options);
        for (const std::string& folder : workspace.nested_projects()) {
            if (!site.names(folder + "/")) continue;
            const std::filesystem::path nested = root / folder;
            const auto [entry, is_new] = sites.try_emplace(nested, site_around(nested, std::nullopt, site.source));
            if (!is_new) entry->second.folders.emplace_back();
        }
    }
    return workspaces;
}

}  // namespace

std::vector<Workspace> open_projects(const WorkspaceOptions& options) {
    SitesByRoot sites;
    for (const Site& site : options.configuration_file
                                ? std::vector{find_site(options.paths, options.configuration_file, options.source)}
                                : find_sites(options.paths, options.source)) {
        sites.emplace(site.root, site);
    }
    return open_with_nested(std::move(sites), options);
}

std::vector<Workspace> open_whole_projects(std::span<const Workspace> others, const WorkspaceOptions& options) {
    SitesByRoot sites;
    for (const Workspace& other : others) {
        const Site site = site_around(other.site().root, options.configuration_file, options.source);
        sites.emplace(site.root, site);
    }
    return open_with_nested(std::move(sites), options);
}

}  // namespace loadlint
