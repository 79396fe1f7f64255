#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "readers/cdl/lexemes.h"

namespace loadlint::cdl {

/// The grammars' input has one character a token: `n` for a dotted name, the kind of any other lexeme, or a keyword.
namespace keyword {
enum Symbol : char16_t {
    before_first = 0xFF,
#define KEYWORD(name, spellings) name,
#include "grammars/cdl/keywords.def"
#undef KEYWORD
};
}  // namespace keyword

inline constexpr char16_t name_symbol = u'n';

constexpr bool is_word(char16_t symbol) {
    return symbol == name_symbol || symbol > keyword::before_first;
}

struct Tokens {
    /// A run of lexemes. It is empty for a `;` that the source leaves out.
    struct Extent {
        std::uint32_t first = 0;
        std::uint32_t end = 0;
    };

    std::u16string symbols;
    std::vector<Extent> extents;
};

/// `lexemes` has no annotations.
Tokens tokens_of(const std::vector<Lexeme>& lexemes, std::string_view text);

/// Whether it is a word of SQL's expressions, which is no keyword for the grammars.
bool is_expression_word(std::string_view word);

}  // namespace loadlint::cdl
