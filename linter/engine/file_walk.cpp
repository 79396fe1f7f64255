#include "engine/file_walk.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <unordered_set>
#include <utility>

#include "engine/config/configuration.h"
#include "engine/gitignore.h"
#include "engine/sources/tracked_files.h"
#include "readers/read_file.h"
#include "semantic/containers/artefacts.h"
#include "source/encoding.h"
#include "source/errors.h"
#include "source/files.h"
#include "source/glob.h"

namespace loadlint {
namespace {

namespace fs = std::filesystem;

class Walk {
public:
    Walk(const Site& site, const WalkOptions& options) : site_(site), options_(options) {
        // Patterns count from the repository's top, which may lie above the project.
        if (!site.repository || !site.source->is_disk()) return;
        for (const fs::path& name : site.root.lexically_relative(*site.repository)) {
            if (name == "." || name == "..") break;
            std::error_code error;
            if (fs::is_regular_file(*site.repository / prefix_ / gitignore_name, error))
                read_gitignore(*site.repository / prefix_, prefix_);
            prefix_ += name.generic_string() + "/";
        }
        repository_.emplace(Repository{TrackedFiles(*site.repository), 0});
    }

    FoundFiles run() && {
        if (site_.is_project) add_folder("");
        for (const std::string& folder : site_.folders) {
            if (!is_excluded(options_.exclude, folder)) add_folder(folder.empty() ? folder : folder + "/");
        }
        std::vector<std::string>& paths = found_.paths;
        for (const std::string& file : site_.files) {
            if (!site_.source->is_disk() && !site_.source->has(site_.root / file)) continue;
            if (may_be_ours(file) && !is_excluded(options_.exclude, file)) paths.push_back(file);
        }
        complete_modules();
        // The first walk's paths are in order already, and they are nearly all.
        const auto others = std::is_sorted_until(paths.begin(), paths.end());
        std::sort(others, paths.end());
        std::inplace_merge(paths.begin(), others, paths.end());
        paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
        std::ranges::sort(found_.nested_projects);
        std::ranges::sort(found_.excluded);
        return std::move(found_);
    }

private:
    struct Repository {
        TrackedFiles files;
        /// Of its folder, in a path that starts with `prefix_`.
        std::size_t folder_length = 0;
    };

    /// What a name in an HDI module means depends on the whole module, and on what git is told to ignore.
    void complete_modules() {
        std::vector<std::string> modules;
        for (const std::string& path : found_.paths) {
            if (const auto folder = module_marked_by(path)) modules.emplace_back(*folder);
        }
        if (modules.empty()) return;
        for (const std::string& module : site_.is_project ? std::vector<std::string>{} : modules) add_folder(module);
        found_.paths.insert(found_.paths.end(), gitignores_.begin(), gitignores_.end());
    }

    /// `folder` is empty or ends with `/`. Of an ignored one, only the tracked files count.
    void add_folder(const std::string& folder, bool is_ignored = false) {
        if (!is_ignored && !walked_.insert(folder).second) return;
        const Listing listing = site_.source->list(site_.root / folder);
        const auto has = [&](std::string_view name) { return std::ranges::binary_search(listing.names, name); };
        if (options_.stops_at_nested_projects && !folder.empty() && has(configuration_file_name)) {
            found_.nested_projects.push_back(folder.substr(0, folder.size() - 1));
            return;
        }
        if (listing.error && site_.names(folder)) {
            throw UsageError(
                fmt::format("cannot list {}: {}", as_seen_from_here(site_.root / folder), listing.error.message()));
        }

        const std::size_t outer_patterns = ignored_.size();
        std::optional<Repository> outer_repository;
        const bool is_inner_repository = listing.is_repository && !folder.empty();
        if (is_inner_repository) {
            outer_repository = std::exchange(
                repository_, Repository{TrackedFiles(site_.root / folder), prefix_.size() + folder.size()});
        }
        if (has(gitignore_name) && site_.source->is_disk()) read_gitignore(site_.root / folder, prefix_ + folder);
        if (has(gitignore_name)) gitignores_.push_back(folder + std::string(gitignore_name));
        for (const std::string& name : listing.names) {
            if (name != gitignore_name && name != configuration_file_name) add_entry(folder, name, is_ignored);
        }
        ignored_.shrink_to(outer_patterns);
        if (is_inner_repository) repository_ = std::move(outer_repository);
    }

    void add_entry(const std::string& folder, const std::string& name, bool is_in_ignored) {
        std::string path;
        path.reserve(folder.size() + name.size());
        path.append(folder).append(name);
        const bool is_folder = name.ends_with('/');
        const std::string_view plain(path.data(), path.size() - (is_folder ? 1 : 0));
        if (is_excluded(options_.exclude, plain)) return found_.excluded.push_back(std::move(path));
        const bool is_ignored = is_in_ignored || (ignored_.size() > 0 &&
                                                  ignored_.ignores(from_top_.assign(prefix_).append(plain), is_folder));
        if (is_ignored && !may_be_tracked(path)) return;
        if (is_folder) {
            add_folder(path, is_ignored);
        } else {
            found_.paths.push_back(std::move(path));
        }
    }

    bool may_be_tracked(const std::string& path) {
        return repository_ && repository_->files.may_track((prefix_ + path).substr(repository_->folder_length));
    }

    void read_gitignore(const fs::path& folder, std::string_view from_top) {
        const fs::path file = folder / gitignore_name;
        try {
            ignored_.add_file(from_top, decode_text(read_bytes(file)).text);
        } catch (const ReadError& error) {
            throw UsageError(fmt::format("cannot read {}: {}", as_seen_from_here(file), error.what()));
        }
    }

    const Site& site_;
    const WalkOptions& options_;
    /// The one that holds the folder being walked.
    std::optional<Repository> repository_;
    /// From the repository's top to the project root.
    std::string prefix_;
    /// Only spares an allocation for each path.
    std::string from_top_;
    IgnorePatterns ignored_;
    std::unordered_set<std::string> walked_;
    std::vector<std::string> gitignores_;
    FoundFiles found_;
};

}  // namespace

FoundFiles find_files(const Site& site, const WalkOptions& options) {
    return Walk(site, options).run();
}

bool is_excluded(std::span<const std::string> exclude, std::string_view path) {
    const auto covers = [&](const std::string& pattern) { return pattern_covers(pattern, path); };
    return !path.empty() && std::ranges::any_of(exclude, covers);
}

}  // namespace loadlint
