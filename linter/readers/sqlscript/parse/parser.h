#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "readers/sqlscript/parse/tokens.h"

namespace loadlint::sqlscript {

enum class Kind : std::uint8_t {
    none,
#define NODE(kind) kind,
#include "grammars/sqlscript/generated/node_kinds.def"
#undef NODE
};

/// A named node of tree-sitter's tree. A piece's nodes stand in one array, each followed by its descendants.
struct Node {
    Kind kind = Kind::none;
    /// Its tokens, counted from the piece's first.
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    /// Itself and its descendants.
    std::uint32_t size = 1;
};

/// The codes of a piece's tokens: all that a parse depends on.
using Shape = std::u16string;

/// Runs tree-sitter. Empty if `shape` is no piece.
std::vector<Node> parse_shape(const Shape& shape);

/// The first token that no piece could have after those before it; the shape's size if it merely ends too early.
/// Nothing if it parses.
std::optional<std::size_t> first_misfit(const Shape& shape);

}  // namespace loadlint::sqlscript
