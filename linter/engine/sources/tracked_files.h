#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace loadlint {

/// The paths that a repository tracks. Git is started at the first question, which most runs never put.
class TrackedFiles {
public:
    explicit TrackedFiles(std::filesystem::path top) : top_(std::move(top)) {}

    /// `path` counts from the top. A folder's ends with `/`, and is tracked if a file in it is. Where git cannot tell,
    /// every path may be tracked.
    bool may_track(std::string_view path);

private:
    std::filesystem::path top_;
    bool is_asked_ = false;
    /// Sorted. Nothing if git failed.
    std::optional<std::vector<std::string>> paths_;
};

}  // namespace loadlint
