#pragma once

#include <string>
#include <string_view>

/// Users' regular expressions. They run in linear time.
namespace loadlint {

/// Why `pattern` is no regular expression. Empty if it is one.
std::string fault_of_regex(std::string_view pattern);

bool matches_whole(std::string_view pattern, std::string_view text, bool ignores_case = false);

}  // namespace loadlint
