#pragma once

#include <algorithm>
#include <vector>

#include "readers/sqlscript/parse/tokens.h"
#include "source/arena.h"

/// For the clauses that the grammar takes as a loose run of tokens.
namespace loadlint::sqlscript {

/// What follows the first token with this code.
inline List<Token> after_first(List<Token> tokens, Tok code) {
    const auto found = std::ranges::find(tokens, code, &Token::code);
    return found == tokens.end() ? List<Token>{} : List<Token>(found + 1, tokens.end());
}

/// The parts, between commas, of the list in brackets that `tokens` start with. Empty if there is no such list.
inline std::vector<List<Token>> bracketed_items(List<Token> tokens) {
    if (tokens.empty() || tokens[0].code != Tok::open) return {};
    std::vector<List<Token>> items;
    std::size_t start = 1;
    int depth = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        depth += depth_change(tokens[i].code);
        if (depth > 1 || (depth == 1 && tokens[i].code != Tok::comma)) continue;
        items.push_back(tokens.subspan(start, i - start));
        start = i + 1;
        if (depth == 0) return items;
    }
    return {};
}

}  // namespace loadlint::sqlscript
