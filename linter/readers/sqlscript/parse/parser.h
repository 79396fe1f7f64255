#pragma once

#include <string>

#include "readers/parsing/grammar.h"

namespace loadlint::sqlscript {

enum class Kind : std::uint8_t {
    none,
#define NODE(kind) kind,
#include "grammars/sqlscript/generated/node_kinds.def"
#undef NODE
};

/// The codes of a piece's tokens: all that a parse depends on.
using Shape = std::u16string;

inline std::string_view bytes_of(const Shape& shape) {
    return {reinterpret_cast<const char*>(shape.data()), shape.size() * sizeof(char16_t)};
}

/// Empty if `shape` is no piece.
std::vector<Node> parse_shape(const Shape& shape);

/// See `Grammar::first_misfit`.
std::optional<std::size_t> first_misfit(const Shape& shape);

}  // namespace loadlint::sqlscript
