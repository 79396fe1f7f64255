#pragma once

#include "readers/sqlscript/parse/tokens.h"
#include "source/arena.h"

namespace loadlint::sqlscript {

/// What a piece does to the nesting of blocks, as far as its first words tell.
enum class Opening : std::uint8_t {
    none,
    /// A procedure, function, trigger, library or DO block.
    routine,
    block,
    if_branch,
    further_branch,
    while_loop,
    for_loop,
    endless_loop,
    handler,
    /// Oracle's `EXCEPTION WHEN ... THEN`.
    exception_section,
    end,
};

/// What the grammar parses at once: a statement without its semicolon, or the head or end of a block.
struct Piece {
    List<Token> tokens;
    Opening opening = Opening::none;
};

/// The piece that `tokens` starts with. They end with a semicolon or the end of input, and do not start with it.
Piece first_piece(List<Token> tokens);

}  // namespace loadlint::sqlscript
