#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/span.h"

namespace loadlint::abap {

struct Token {
    enum class Kind : std::uint8_t {
        /// A keyword, number, operator, or name with its selectors: `JOB-STATUS`, `ME->LIMIT`.
        word,
        /// With its quotes.
        literal,
        /// A bracket, comma or colon.
        mark,
    };

    std::string_view text;
    Span span;
    Kind kind = Kind::word;
};

/// In upper case and with blanks for no-break spaces, in UTF-8 or Latin-1. Every byte keeps its place.
std::string fold(std::string_view text);

/// Cuts folded ABAP source into statements.
class Scanner {
public:
    explicit Scanner(std::string_view folded) : text_(folded) {}

    /// The tokens up to the next full stop, without comments and pragmas. False at the end of the text.
    bool next_statement(std::vector<Token>& tokens);
    /// The text up to ENDMETHOD, where the scanner goes on.
    std::optional<Span> method_body();

private:
    void skip_line();
    void skip_literal(char quote);

    std::string_view text_;
    std::size_t at_ = 0;
};

/// `METHOD name BY DATABASE ...`, whose body is no ABAP.
inline bool starts_database_method(const std::vector<Token>& words) {
    return words.size() > 4 && words[0].text == "METHOD" && words[2].text == "BY" && words[3].text == "DATABASE";
}

}  // namespace loadlint::abap
