#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/symbol.h"

namespace loadlint {

/// Where an import takes a column's values from.
struct ImportedColumn {
    enum class Source : std::uint8_t { header, number, constant, computed };

    /// Of the table.
    std::string name;
    /// The mapping if there is one, and otherwise the entry of `import_columns`.
    Span span;
    Source source = Source::header;
    std::string header;
    /// From 1.
    std::int64_t number = 0;
};

struct FilterValue {
    std::string column;
    std::string value;
};

/// The rows that have all these values.
struct RowFilter {
    /// By column.
    std::vector<FilterValue> values;
};

/// Definition: one entry of an `.hdbtabledata`.
struct TableImport {
    /// The target table.
    ObjectName name;
    Location where;
    /// `NAMESPACE::file.csv`. Empty if no file is read.
    std::string source;
    Span source_span;
    bool has_header = false;
    /// Of the cells. Empty if the file is not laid out as a plain CSV file.
    std::string delimiter;
    /// Empty if `import_columns` is left out.
    std::vector<ImportedColumn> columns;
    /// Alternatives. None: the import owns all rows.
    std::vector<RowFilter> included;
    bool excludes_rows = false;
};

}  // namespace loadlint
