#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/file_model.h"
#include "semantic/bindings.h"

namespace loadlint::checks {

/// Rows that go where the columns are declared: to a table variable, a table parameter or a function's result.
struct HandedTable {
    Span span;
    /// All its columns are known.
    const Relation* rows = nullptr;
    /// For messages: "the parameter ITEMS of BOOK".
    std::string receiver;
    std::vector<std::string_view> columns;
    Location declaration;
    /// HANA's error if they do not fit.
    std::uint16_t error = 0;
    bool is_argument = false;
};

/// Those whose columns are known on both sides, and differ in their names or their order.
std::vector<HandedTable> tables_unlike_their_type(const Routine& routine, const FileModel& file);

}  // namespace loadlint::checks
