#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/span.h"

namespace loadlint::cds {

/// A source as the grammar reads it. Every byte keeps its place.
struct PlainText {
    /// ASCII in upper case, with blanks for comments and for the content of strings, and `?` for any other byte.
    std::string code;
    std::vector<Span> comments;
    /// The opening of the first string or comment that is never closed.
    std::optional<Span> unclosed;
    /// From there to where it was given up.
    Span unclosed_text;
    /// The first bracket past `limits::nesting`.
    std::optional<Span> too_deep;
};

PlainText plain_text_of(std::string_view text);

/// The word, string or other character of `PlainText::code` that follows `offset`. Empty at the end.
std::string_view token_after(std::string_view code, std::size_t offset);

}  // namespace loadlint::cds
