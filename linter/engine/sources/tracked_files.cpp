#include "engine/sources/tracked_files.h"

#include <algorithm>
#include <utility>

#include "engine/sources/git.h"
#include "source/errors.h"

namespace loadlint {
namespace {

std::optional<std::vector<std::string>> paths_tracked_in(const std::filesystem::path& top) {
    std::error_code error;
    if (std::filesystem::is_directory(top / ".git", error) && !std::filesystem::exists(top / ".git/index", error))
        return std::vector<std::string>{};
    try {
        return Git(top).tracked_paths();
    } catch (const UsageError&) {
        return std::nullopt;
    }
}

}  // namespace

bool TrackedFiles::may_track(std::string_view path) {
    if (!std::exchange(is_asked_, true)) paths_ = paths_tracked_in(top_);
    if (!paths_) return true;
    const auto next = std::lower_bound(paths_->begin(), paths_->end(), path);
    if (!path.ends_with('/')) return next != paths_->end() && *next == path;
    // A submodule is listed as if it were a file.
    return (next != paths_->end() && next->starts_with(path)) ||
           std::binary_search(paths_->begin(), next, path.substr(0, path.size() - 1));
}

}  // namespace loadlint
