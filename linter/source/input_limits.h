#pragma once

#include <cstddef>

/// Bounds on input, far above real use. Past one, a file is reported as unreadable.
namespace loadlint::limits {

inline constexpr std::size_t file_bytes = std::size_t{256} << 20;
/// Levels of brackets, blocks or elements. This is what bounds every recursive walk over a tree.
inline constexpr std::size_t nesting = 500;
inline constexpr std::size_t syntax_errors_per_file = 3;

}  // namespace loadlint::limits
