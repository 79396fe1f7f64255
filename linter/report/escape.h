#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace loadlint {

/// `text` with each of the given characters replaced.
std::string escaped(std::string_view text, std::initializer_list<std::pair<char, std::string_view>> replacements);

}  // namespace loadlint
