#pragma once

#include <string_view>

#include "model/syntax/routine.h"

namespace loadlint {

enum class FunctionKind : std::uint8_t {
    scalar,
    /// Folds the rows of a group into one value, unless it has OVER.
    aggregate,
    /// Stands only with OVER.
    window,
    /// Gives rows.
    table,
};

/// A function that the database itself provides.
struct BuiltInFunction {
    std::string_view name;
    FunctionKind kind = FunctionKind::scalar;
};

/// Null if `name`, in upper case, is no known built-in of that language. The list is never complete.
const BuiltInFunction* find_built_in(std::string_view name, Language language = Language::sqlscript);

/// The type of `call`, whose operands have their types already. Null if it is not known.
const DataType* result_type(const BuiltInFunction& function, const Expr& call, Arena& arena);

}  // namespace loadlint
