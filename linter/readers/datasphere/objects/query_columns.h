#pragma once

#include <string_view>
#include <vector>

#include "readers/datasphere/objects/export_file.h"

namespace loadlint::datasphere {

/// Where the values of one column of a query's result come from.
struct QueryColumn {
    /// The optional sides of outer joins whose NULL reaches it, each as the name of its first table.
    std::vector<const Json*> optional_sides;
    /// The stored column that it copies unchanged, if any.
    std::string_view table;
    std::string_view column;
};

/// For each of the names, in order. Follows the views that the export holds.
std::vector<QueryColumn> trace_columns(const Json& query, const std::vector<std::string_view>& names,
                                       const Members& definitions);

}  // namespace loadlint::datasphere
