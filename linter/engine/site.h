#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/sources/file_source.h"

namespace loadlint {

/// Where a run takes place. All paths are absolute and free of links.
struct Site {
    /// The project root; without a project, the folder that holds all the given paths.
    std::filesystem::path root;
    /// With a project, files beyond the given paths are read for context.
    bool is_project = false;
    std::optional<std::filesystem::path> configuration_file;
    std::optional<std::filesystem::path> repository;
    std::shared_ptr<const FileSource> source = disk_files();

    /// The given paths, relative to the root and with `/`. The root itself is the empty string.
    std::vector<std::string> folders;
    std::vector<std::string> files;

    /// Whether the user asked for this file, given relative to the root.
    bool names(std::string_view path) const;
};

/// `configuration_file` stands in for the project's own. Throws `UsageError` for a path that does not exist.
Site find_site(std::span<const std::filesystem::path> paths,
               const std::optional<std::filesystem::path>& configuration_file,
               const std::shared_ptr<const FileSource>& source = disk_files());

/// The site of one file that need not exist, such as the name given to standard input.
Site find_site_of_unsaved(const std::filesystem::path& file,
                          const std::optional<std::filesystem::path>& configuration_file);

/// The site of a whole run over `folder` if that were a project's root.
Site site_rooted_at(const std::filesystem::path& folder);

/// The site of a whole run over the project that holds `folder`, which need not be on the disk.
Site site_around(const std::filesystem::path& folder, const std::optional<std::filesystem::path>& configuration_file,
                 const std::shared_ptr<const FileSource>& source);

/// A site for each project that the paths belong to, and one for those outside any. There is at least one.
std::vector<Site> find_sites(std::span<const std::filesystem::path> paths,
                             const std::shared_ptr<const FileSource>& source);

}  // namespace loadlint
