#pragma once

#include "model/syntax/query.h"

namespace loadlint {

/// DUMMY, or the synonym that a container has for it.
inline bool is_dummy(const TableRef& table) {
    return table.is_stored() && (table.name.last() == "DUMMY" || table.name.last().ends_with("::DUMMY"));
}

}  // namespace loadlint
