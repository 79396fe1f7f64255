#pragma once

#include <string_view>

#include "source/arena.h"

namespace loadlint::sqlscript {

/// The database that a script is plainly written for, such as "SQL Server". Empty if that may be HANA: the script has
/// a form that only HANA has, or no more than one slip. One is enough if the path names the database.
/// `has_slip`: the reader has found something that HANA would refuse.
std::string_view other_database_of(std::string_view script, std::string_view path, bool has_slip, Arena& arena);

bool is_named_after_other_database(std::string_view path);

/// False for notes, data and logs.
bool holds_sql(std::string_view script, Arena& arena);

}  // namespace loadlint::sqlscript
