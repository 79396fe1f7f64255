#include "report/escape.h"

#include <algorithm>

namespace loadlint {

std::string escaped(std::string_view text, std::initializer_list<std::pair<char, std::string_view>> replacements) {
    std::string result;
    result.reserve(text.size());
    for (const char& c : text) {
        const auto* found = std::ranges::find(replacements, c, &std::pair<char, std::string_view>::first);
        result += found == replacements.end() ? std::string_view(&c, 1) : found->second;
    }
    return result;
}

}  // namespace loadlint
