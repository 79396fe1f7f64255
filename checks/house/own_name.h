#pragma once

#include <string_view>

namespace loadlint::checks {

/// An object's name without its HDI namespace.
inline std::string_view without_namespace(std::string_view name) {
    const std::size_t end = name.rfind("::");
    return end == std::string_view::npos ? name : name.substr(end + 2);
}

}  // namespace loadlint::checks
