#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/cdl/source.h"
#include "model/file_model.h"

namespace loadlint::cdl {

struct Lexeme {
    static constexpr char word = 'w';
    static constexpr char delimited = 'd';
    static constexpr char string = 's';
    static constexpr char literal = '1';
    static constexpr char other_sign = '+';
    /// `::`.
    static constexpr char scope = 'c';

    /// One of the above, or the sign itself.
    char kind = 0;
    Span span;

    bool is_name() const { return kind == word || kind == delimited; }
    bool opens() const { return kind == '(' || kind == '[' || kind == '{'; }
    bool closes() const { return kind == ')' || kind == ']' || kind == '}'; }
};

struct Lexemes {
    std::vector<Lexeme> all;
    std::vector<Span> comments;
    /// The first string, comment or bracket that is not closed, or not opened.
    std::optional<SyntaxFault> fault;
};

/// Throws `ReadError` if the text is past a limit.
Lexemes lexemes_of(std::string_view text, Dialect dialect);

/// A name or string without its delimiters.
std::string unquoted(const Lexeme& lexeme, std::string_view text);

}  // namespace loadlint::cdl
