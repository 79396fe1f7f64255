#pragma once

#include "model/syntax/routine.h"
#include "source/text.h"

/// What SAP Business One puts into its users' SQL.
namespace loadlint {

/// Business One replaces `[%0]` and `$[...]` before the query runs, inside strings too.
inline bool has_business_one_placeholder(std::string_view text) {
    const std::size_t start = std::min(text.find("[%"), text.find("$["));
    return start != text.npos && text.find(']', start) != text.npos;
}

/// A procedure that Business One calls with the key of a document that it has just stored, or one that gets that key
/// handed on under the same name.
inline bool is_business_one_notification(const Routine& routine) {
    const auto is_key = [](const Variable* parameter) {
        return equals_ignoring_case(parameter->name.text, "LIST_OF_COLS_VAL_TAB_DEL");
    };
    return starts_ignoring_case(routine.name.name, "SBO_SP_") || std::ranges::any_of(routine.parameters, is_key);
}

}  // namespace loadlint
