#pragma once

#include <string>
#include <string_view>

namespace loadlint {

/// A path as part of a URI: every byte but letters, digits and `/-._~` becomes `%XX`.
std::string percent_encoded(std::string_view path);

}  // namespace loadlint
