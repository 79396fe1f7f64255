#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "model/data_type.h"
#include "model/object_name.h"
#include "source/span.h"

namespace loadlint {

struct Column {
    std::string name;
    Span span;
    DataType type;
    bool is_key = false;
    bool is_not_null = false;
    /// Also true for a generated column: it needs no value from a load.
    bool has_default = false;
};

enum class TableKind : std::uint8_t { table, view, type };

/// Fact: the definition of anything with columns.
struct Table {
    ObjectName name;
    Location where;
    TableKind kind = TableKind::table;
    std::vector<Column> columns;
    /// False when there may be columns or keys beyond those listed: `SELECT *`, `LIKE`, a stub in an export.
    bool is_complete = true;
    /// Its rows lie in another system or schema.
    bool is_remote = false;
    bool has_delta_capture = false;

    const Column* column(std::string_view wanted) const {
        const auto found = std::ranges::find(columns, wanted, &Column::name);
        return found == columns.end() ? nullptr : &*found;
    }
    bool has_key() const { return std::ranges::any_of(columns, &Column::is_key); }
};

/// Fact: a view that has SQL text but lacks the parsed form, which is what runs.
struct UnparsedView {
    ObjectName name;
    /// The key of the text.
    Location where;
};

/// Fact: some statement changes this table, so its definition may not be the whole truth.
struct AlteredTable {
    ObjectName name;
    Location where;
};

}  // namespace loadlint
