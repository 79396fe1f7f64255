#pragma once

#include <string>
#include <string_view>

namespace loadlint::checks {

/// A name in double quotes, in which it means the same whatever its letters, and is no keyword.
inline std::string in_quotes(std::string_view name) {
    std::string text = "\"";
    for (const char c : name) text.append(c == '"' ? 2 : 1, c);
    return text + '"';
}

}  // namespace loadlint::checks
