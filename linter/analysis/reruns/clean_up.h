#pragma once

#include <string>
#include <string_view>

namespace loadlint::reruns {

/// Whether the steps before a load remove what an earlier run left in its target.
struct CleanUp {
    bool is_done = false;
    /// If it is not known to be done: why it may be, and what would tell.
    std::string doubt;
};

/// A table that is meant to gain rows with every run, going by a word of its name.
bool is_log_table(std::string_view name);

}  // namespace loadlint::reruns
