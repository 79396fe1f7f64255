#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "source/errors.h"

/// What git can leave in a file in place of its content.
namespace loadlint {

bool is_lfs_pointer(std::string_view text);
ReadError lfs_pointer_error();

struct MergeConflict {
    /// Points at the first marker.
    ReadError error;
    /// The text with the first side of each conflict.
    std::string first_side;
};

/// Only all three markers, in order and each at the start of a line, make a conflict.
std::optional<MergeConflict> find_merge_conflict(std::string_view text);

/// For a file that is known to be ours. Throws `ReadError`.
void require_no_git_leftovers(std::string_view text);

}  // namespace loadlint
