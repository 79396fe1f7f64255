#pragma once

#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace loadlint::test {

/// Up to `most` of `pieces`, drawn at random and joined.
inline std::string random_text(std::mt19937& random, const std::vector<std::string_view>& pieces, unsigned most) {
    std::string text;
    for (auto count = random() % (most + 1); count > 0; --count) text += pieces[random() % pieces.size()];
    return text;
}

}  // namespace loadlint::test
