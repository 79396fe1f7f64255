#pragma once

#include "model/syntax/routine.h"

namespace loadlint {

/// The table or routine that `path` means in the code of `product`.
inline ObjectName object_name(const Path& path, Product product = Product::hana) {
    return {product, std::string(path.qualifier()), std::string(path.last())};
}

inline ObjectName object_name(const Path& path, const Routine& routine) {
    return object_name(path, routine.name.product);
}

}  // namespace loadlint
