#pragma once

#include <vector>

#include "analysis/columns/written_values.h"

namespace loadlint {

/// The project's one definition of a stored table, if that lists all its columns as they are now. Otherwise null.
const Symbol* defined_table(const TableRef& table);

/// A value that a write puts into a column of a `defined_table`.
struct FilledColumn {
    const Symbol* table = nullptr;
    const Column* column = nullptr;
    WrittenValue value;
};

/// Empty if the table is not known, or if the values do not line up with the columns.
std::vector<FilledColumn> filled_columns(const Write& write);

}  // namespace loadlint
