#pragma once

#include <cstdint>
#include <string_view>

#include "source/span.h"

namespace loadlint::sqlscript {

/// A token as the grammar sees it: one character. Keywords end in `_`, since some are macros on some platforms.
enum class Tok : char16_t {
    end_of_input = 0,
    open = '(',
    close = ')',
    open_square = '[',
    close_square = ']',
    comma = ',',
    semicolon = ';',
    dot = '.',
    plus = '+',
    minus = '-',
    star = '*',
    slash = '/',
    percent = '%',
    equal = '=',
    /// Every comparison but `=`.
    compare = '<',
    concatenate = '|',
    assign = 'a',
    arrow = 'r',
    dots = 'd',
    /// A word that is no keyword, or a quoted name.
    name = 'n',
    /// `a.b`, `library:member`.
    path = 'p',
    /// `a.*`.
    qualified_star = 'w',
    /// `:a`, `:a.b`.
    variable = 'v',
    /// `::ROWCOUNT`.
    system_value = 'y',
    /// `?`, or Business One's `[%0]` and `$[...]`.
    placeholder = '?',
    string = 's',
    number = '1',
    typographic_string = 't',
    stray = 'x',
    /// A string, quoted name or comment that runs to the end of the text.
    unclosed = '!',
    /// See skeleton.h.
    items_stand_in = 'h',
    query_stand_in = 'q',

    before_keywords = 0xFF,
#define KEYWORD(word, reserved, role) word##_,
#define ALIKE(word, keyword, reserved)
#define RESERVED(word, reserved)
#define PHRASE(code, first, second) code##_,
#include "grammars/sqlscript/keywords.def"
#undef KEYWORD
#undef ALIKE
#undef RESERVED
#undef PHRASE
};

template <Tok... Codes>
constexpr bool is_among(Tok code) {
    return ((code == Codes) || ...);
}

/// Plain or dotted.
constexpr bool is_name(Tok code) {
    return is_among<Tok::name, Tok::path>(code);
}

/// What a token adds to the number of open round brackets.
constexpr int depth_change(Tok code) {
    return code == Tok::open ? 1 : code == Tok::close ? -1 : 0;
}

struct Token {
    /// In the scanned text, which may be embedded in another file.
    Span span;
    Tok code = Tok::end_of_input;
};

enum class Reserved : std::uint8_t { never, cloud, always };
/// See keywords.def.
enum class Role : std::uint8_t { soft, hard, clause };

struct Keyword {
    std::string_view word;
    Tok code = Tok::name;
    Reserved reserved = Reserved::never;
    Role role = Role::soft;
};

/// Null for an ordinary name. `word` lies in a text that `fold` has made, since a block is read from its start.
const Keyword* find_keyword(std::string_view word);
/// The keyword that a code stands for. Null for a phrase and for a token that is no word.
const Keyword* keyword_of(Tok code);
/// A name, or a keyword that may have been meant as one.
inline bool is_word(Tok code) {
    return is_name(code) || keyword_of(code) != nullptr;
}
/// The code that two tokens are joined to, or `end_of_input`.
Tok phrase_of(Tok first, Tok second);

}  // namespace loadlint::sqlscript
