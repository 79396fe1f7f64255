#pragma once

#include <string>
#include <vector>

#include "model/symbol.h"

namespace loadlint::checks {

/// One way in which a table's new definition does not hold the rows of its old one.
struct HarmfulChange {
    /// Empty for the key.
    std::string column;
    /// In the new revision.
    Location where;
    /// Follows the table's name: "loses the column NOTE, and its data with it".
    std::string what;
    std::string help;
};

std::vector<HarmfulChange> harmful_changes(const Symbol& before, const Symbol& after);

/// Whether the two have the same columns, types and key.
bool have_same_columns(const Symbol& before, const Symbol& after);

}  // namespace loadlint::checks
