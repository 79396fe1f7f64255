#pragma once

#include <vector>

#include "analysis/columns/column_origins.h"

namespace loadlint {

/// A value that a write puts into a column of `written_table(write)`.
struct WrittenValue {
    /// By position when the write has no column list.
    ColumnKey column;
    /// An `item`, unless the value comes through a `*`.
    ColumnOrigin origin;
    /// The value, or the table that it is taken from.
    Span span;
};

/// Every value of SET, VALUES, INSERT ... SELECT and MERGE; a column has one for each side of a UNION and each WHEN.
/// Without a column list, a `*` over a table ends the answer unless `width` says how many columns are written.
std::vector<WrittenValue> written_values(const Write& write, std::size_t width = 0);

}  // namespace loadlint
