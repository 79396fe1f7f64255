#pragma once

#include <variant>
#include <vector>

#include "ide/names/named_file.h"

namespace loadlint::ide {

/// The kinds of token that are neither names nor keywords.
enum class Lexeme : std::uint8_t { comment, string, number, type, operator_sign };

struct Coloured {
    Span span;
    std::variant<NameKind, Lexeme> kind;
    bool is_definition = false;
};

/// In order, and none overlaps another. All tokens of SQL; in other files, only the names that are understood.
std::vector<Coloured> colouring_of(const NamedFile& file);

}  // namespace loadlint::ide
