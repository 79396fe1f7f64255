#pragma once

#include <string_view>

#include "readers/sqlscript/parse/tokens.h"
#include "source/arena.h"

namespace loadlint::sqlscript {

/// How many tokens the first statement has: those before the semicolon, or before words that can only start another
/// statement. The grammar cannot tell, since it takes the rest of many statements as a loose run, and a verb such as
/// DELETE as an alias. `tokens` end with a semicolon or the end of input; `folded` is the text that they are from.
std::size_t statement_length(List<Token> tokens, std::string_view folded);

}  // namespace loadlint::sqlscript
