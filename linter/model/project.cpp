#include "model/project.h"

#include <algorithm>

namespace loadlint {

Project::Distance Project::distance(FileId from, FileId to) const {
    if (from == to) return {};
    const std::string_view a = file(from).path;
    const std::string_view b = file(to).path;
    const auto [rest_of_a, rest_of_b] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
    return {true, static_cast<std::uint32_t>(std::count(rest_of_a, a.end(), '/')),
            static_cast<std::uint32_t>(std::count(rest_of_b, b.end(), '/'))};
}

}  // namespace loadlint
