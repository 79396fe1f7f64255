#include "model/functions/functions.h"

namespace loadlint {

const BuiltInFunction* find_built_in(std::string_view /*name*/, Language /*language*/) {
    return nullptr;
}

const DataType* result_type(const BuiltInFunction& /*function*/, const Expr& /*call*/, Arena& /*arena*/) {
    return nullptr;
}

}  // namespace loadlint
