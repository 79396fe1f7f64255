#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "model/syntax/statement.h"

namespace loadlint::reruns {

/// Whether the steps before a load remove what an earlier run left in its target.
struct CleanUp {
    bool is_done = false;
    /// If it is not known to be done: why it may be, and what would tell.
    std::string doubt;
};

using EmptiedTables = std::set<std::string, std::less<>>;

/// Adds the names of the tables that `statement` deletes from or drops.
void add_emptied(const Statement& statement, EmptiedTables& tables);

/// A table that is meant to gain rows with every run, going by a word of its name.
bool is_log_table(std::string_view name);

}  // namespace loadlint::reruns
