#include "engine/site.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "engine/config/configuration.h"
#include "readers/read_file.h"
#include "source/errors.h"
#include "source/platform.h"

namespace loadlint {
namespace {

namespace fs = std::filesystem;

fs::path common_folder(const fs::path& a, const fs::path& b) {
    fs::path common;
    for (auto x = a.begin(), y = b.begin(); x != a.end() && y != b.end() && *x == *y; ++x, ++y) common /= *x;
    return common;
}

bool lies_in(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

/// Asks the file system about each folder once, since thousands of files can be named.
class Folders {
public:
    explicit Folders(std::shared_ptr<const FileSource> source = disk_files()) : source_(std::move(source)) {}

    const std::shared_ptr<const FileSource>& source() const { return source_; }

    /// A linked file keeps its own name and place.
    const fs::path& real_folder_of(const fs::path& file) {
        const auto [known, is_new] = real_.try_emplace(file.parent_path().native());
        if (is_new) known->second = platform::real_path(file.has_parent_path() ? file.parent_path() : ".");
        return known->second;
    }

    std::optional<fs::path> nearest_with(const fs::path& folder, std::string_view name) {
        const fs::path wanted = folder / name;
        if (const auto known = nearest_.find(wanted.native()); known != nearest_.end()) return known->second;
        std::optional<fs::path> nearest = folder;
        if (!(name == ".git" ? disk_files() : source_)->has(wanted))
            nearest = folder.has_relative_path() ? nearest_with(folder.parent_path(), name) : std::nullopt;
        return nearest_[wanted.native()] = nearest;
    }

    /// Of the project that holds `folder`.
    std::optional<fs::path> root_above(const fs::path& folder) {
        const std::optional<fs::path> configured = nearest_with(folder, configuration_file_name);
        return configured ? configured : nearest_with(folder, ".git");
    }

private:
    std::shared_ptr<const FileSource> source_;
    std::unordered_map<fs::path::string_type, fs::path> real_;
    std::unordered_map<fs::path::string_type, std::optional<fs::path>> nearest_;
};

/// A path that the user gave. `folder` is real: the path itself, or the folder of a file.
struct GivenPath {
    fs::path folder;
    /// Empty for a folder.
    std::string file_name;
};

GivenPath given_file(const fs::path& file, Folders& folders) {
    return {folders.real_folder_of(file), platform::real_name_of(file)};
}

GivenPath given_path(const fs::path& path, Folders& folders) {
    std::error_code error;
    const bool is_folder = fs::is_directory(path, error);
    if (error) throw UsageError(fmt::format("cannot read {}: {}", path.generic_string(), error.message()));
    return is_folder ? GivenPath{platform::real_path(path)} : given_file(path, folders);
}

/// Whether the path counts in finding the project root. The README that a hook also names must not move the root.
bool has_say(const GivenPath& path) {
    return path.file_name.empty() || may_be_ours(path.file_name) || path.file_name == configuration_file_name;
}

fs::path folder_holding(std::span<const GivenPath> paths) {
    std::optional<fs::path> common;
    for (const GivenPath& path : paths) {
        if (!has_say(path) || (common && lies_in(path.folder, *common))) continue;
        common = common ? common_folder(*common, path.folder) : path.folder;
    }
    return common.value_or(paths.front().folder);
}

Site site_of(std::span<const GivenPath> paths, const std::optional<fs::path>& configuration_file, Folders& folders) {
    Site site{.source = folders.source()};
    const fs::path common = folder_holding(paths);
    if (common.empty()) throw UsageError("the paths lie on several drives; check each drive in a run of its own");
    const std::optional<fs::path> root = folders.root_above(common);
    site.is_project = root.has_value();
    site.root = root.value_or(common);
    site.repository = folders.nearest_with(common, ".git");
    if (folders.nearest_with(common, configuration_file_name))
        site.configuration_file = site.root / configuration_file_name;
    if (configuration_file) {
        const fs::path& home = folders.real_folder_of(*configuration_file);
        site.configuration_file = home / configuration_file->filename();
        // Its patterns must mean the same whichever paths below it are given.
        if (!site.is_project && lies_in(common, home)) site.root = home;
    }
    for (const GivenPath& path : paths) {
        const std::string folder =
            path.folder == site.root ? std::string{} : path.folder.lexically_relative(site.root).generic_string();
        if (path.file_name.empty()) {
            site.folders.push_back(folder);
        } else {
            site.files.push_back(folder.empty() ? path.file_name : folder + "/" + path.file_name);
        }
    }
    std::ranges::sort(site.files);
    return site;
}

}  // namespace

bool Site::names(std::string_view path) const {
    const auto holds = [&](const std::string& folder) {
        return folder.empty() || (path.starts_with(folder) && path.substr(folder.size()).starts_with('/'));
    };
    return std::ranges::any_of(folders, holds) || std::binary_search(files.begin(), files.end(), path);
}

Site find_site(std::span<const fs::path> paths, const std::optional<fs::path>& configuration_file,
               const std::shared_ptr<const FileSource>& source) {
    Folders folders(source);
    std::vector<GivenPath> given;
    given.reserve(paths.size());
    for (const fs::path& path : paths) given.push_back(given_path(path, folders));
    return site_of(given, configuration_file, folders);
}

Site find_site_of_unsaved(const fs::path& file, const std::optional<fs::path>& configuration_file) {
    Folders folders;
    const GivenPath given = given_file(file, folders);
    return site_of({&given, 1}, configuration_file, folders);
}

Site site_rooted_at(const fs::path& folder) {
    Site site = find_site({&folder, 1}, std::nullopt);
    if (site.folders.empty()) throw UsageError(fmt::format("{} is not a folder", folder.generic_string()));
    if (!site.folders.front().empty()) site.configuration_file.reset();
    site.root = platform::real_path(folder);
    site.folders = {""};
    return site;
}

Site site_around(const fs::path& folder, const std::optional<fs::path>& configuration_file,
                 const std::shared_ptr<const FileSource>& source) {
    Folders folders(source);
    const GivenPath given{folder};
    Site site = site_of({&given, 1}, configuration_file, folders);
    site.folders = {""};
    return site;
}

std::vector<Site> find_sites(std::span<const fs::path> paths, const std::shared_ptr<const FileSource>& source) {
    Folders folders(source);
    std::map<std::optional<fs::path>, std::vector<GivenPath>> by_root;
    std::vector<GivenPath> without_say;
    for (const fs::path& path : paths) {
        GivenPath given = given_path(path, folders);
        (has_say(given) ? by_root[folders.root_above(given.folder)] : without_say).push_back(std::move(given));
    }
    if (by_root.empty()) return {site_of(without_say, std::nullopt, folders)};
    std::vector<Site> sites;
    sites.reserve(by_root.size());
    for (const auto& [root, group] : by_root) sites.push_back(site_of(group, std::nullopt, folders));
    return sites;
}

}  // namespace loadlint
