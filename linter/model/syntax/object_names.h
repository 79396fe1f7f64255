#pragma once

#include "model/syntax/routine.h"

namespace loadlint {

/// The table or routine that `path` means in the code of `product`.
inline ObjectName object_name(const Path& path, Product product = Product::hana) {
    return {product, std::string(path.qualifier()), std::string(path.last())};
}

inline std::vector<Column> columns_of(List<ColumnDefinition> definitions) {
    std::vector<Column> columns;
    columns.reserve(definitions.size());
    for (const ColumnDefinition& column : definitions) {
        columns.push_back({std::string(column.name.text), column.name.span, column.type, column.is_key,
                           column.is_not_null, column.has_default, column.is_hidden, column.is_unique,
                           column.generation});
    }
    return columns;
}

inline ObjectName object_name(const Path& path, const Routine& routine) {
    return object_name(path, routine.name.product);
}

}  // namespace loadlint
