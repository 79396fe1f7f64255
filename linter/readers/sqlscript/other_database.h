#pragma once

#include <string_view>

#include "source/arena.h"

namespace loadlint::sqlscript {

/// The database that a script is plainly written for, such as "SQL Server". Empty if that may be HANA: the script has
/// a form that only HANA has, or no more than one slip.
std::string_view other_database_of(std::string_view script, Arena& arena);

}  // namespace loadlint::sqlscript
