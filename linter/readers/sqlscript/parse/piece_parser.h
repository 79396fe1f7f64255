#pragma once

#include "readers/sqlscript/parse/parser.h"
#include "readers/sqlscript/parse/tokens.h"
#include "source/arena.h"

namespace loadlint::sqlscript {

struct ParsedPiece {
    /// Empty if the piece does not parse.
    std::vector<Node> nodes;
    /// Otherwise, the token at which it goes wrong, and what could have stood there. May be one past the last token.
    std::size_t misfit = 0;
    std::string expected;
    /// The tokens before the misfit are a whole piece, and another statement starts at it.
    bool lacks_semicolon = false;
};

/// Parses a piece. Where a keyword stands in a name's place, it is taken as a name, so that a reserved word gets its
/// own finding and not a syntax error.
///
/// Pieces of one shape share one parse, so the result is valid only until this thread's next call.
const ParsedPiece& parse_piece(List<Token> tokens);

}  // namespace loadlint::sqlscript
