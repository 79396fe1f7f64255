#pragma once

#include "readers/sqlscript/lower/lowering.h"
#include "readers/sqlscript/parse/pieces.h"

namespace loadlint::sqlscript {

enum class BodyLanguage : std::uint8_t { sqlscript, other };

/// It starts with ALTER or CREATE OR REPLACE.
bool may_redefine(const Piece& head);

/// Fills in what the head of a procedure, function, trigger, library or DO block says. If it did not parse, `node` is
/// false, and only the name is taken from the tokens.
BodyLanguage read_routine_head(Lowering& lowering, const Piece& piece, Syntax node, Routine& routine);

}  // namespace loadlint::sqlscript
