#pragma once

#include <string>
#include <vector>

#include "model/symbol.h"

namespace loadlint {

/// Definition: a table or view in a download of `SYS.TABLE_COLUMNS` or `SYS.VIEW_COLUMNS`.
struct CatalogueTable {
    Symbol symbol;
};

/// Definition: a row of `SYS.CONSTRAINTS` that puts a column into a key.
struct CatalogueKeyColumn {
    /// Of the table.
    ObjectName name;
    Location where;
    std::string column;
    /// Otherwise the key is a UNIQUE constraint.
    bool is_primary = false;
};

}  // namespace loadlint
