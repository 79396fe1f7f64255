#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace loadlint {

/// The patterns of the .gitignore files from the top of a walk down to the current folder.
class IgnorePatterns {
public:
    /// `folder` is where the file lies: empty, or ending in `/`.
    void add_file(std::string_view folder, std::string_view content);
    bool ignores(std::string_view path, bool is_folder) const;

    std::size_t size() const { return patterns_.size(); }
    /// Forgets what was added since `size()` was `count`.
    void shrink_to(std::size_t count) { patterns_.resize(count); }

private:
    /// Up to eight bytes from each end of a name: a quick test that rules out nearly all patterns for a path.
    struct Ends {
        std::uint64_t head = 0;
        std::uint64_t tail = 0;

        Ends(std::string_view start, std::string_view end);
        bool are_part_of(const Ends& whole) const;
    };

    struct Pattern {
        std::string glob;
        /// The plain letters that a matching name starts and ends with.
        Ends ends{"", ""};
        std::size_t folder_length = 0;
        bool is_negated = false;
        bool is_for_folders = false;
        /// Matches the whole path below its folder rather than the last name.
        bool is_anchored = false;
    };
    std::vector<Pattern> patterns_;
};

}  // namespace loadlint
