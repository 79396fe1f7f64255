#pragma once

#include <unordered_map>
#include <vector>

#include "model/syntax/routine.h"

namespace loadlint {

/// Finds the query behind a FROM item, through table variables too.
class TableVariables {
public:
    explicit TableVariables(const Routine& routine);

    /// A subquery, a common table expression, or what was last assigned to a table variable. Null for a stored table,
    /// and if the variable's rows depend on the path taken or were changed in place.
    const Query* query_of(const TableRef& table) const;

private:
    /// In source order.
    std::unordered_map<const Variable*, std::vector<const Statement*>> stores_;
};

}  // namespace loadlint
