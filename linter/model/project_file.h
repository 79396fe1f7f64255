#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

#include "model/facts.h"
#include "model/settings.h"

namespace loadlint {

/// Which `[[scope]]` a file lies in. Files outside all of them share the first.
enum class ScopeId : std::uint32_t {};

constexpr std::size_t index_of(ScopeId scope) {
    return static_cast<std::size_t>(scope);
}

struct ProjectFile {
    /// Relative to the project root, with `/`.
    std::string_view path;
    ScopeId scope{};
    const Settings* settings = nullptr;
    /// Either may be null.
    const Facts* facts = nullptr;
    const Facts* definitions = nullptr;
};

/// How far a file is from another: first by the folders to climb to one that holds both, then by those to descend.
struct FileDistance {
    bool is_other_file = false;
    std::uint32_t up = 0;
    std::uint32_t down = 0;

    friend auto operator<=>(const FileDistance&, const FileDistance&) = default;
};

FileDistance distance_between(const ProjectFile& from, const ProjectFile& to);

}  // namespace loadlint
