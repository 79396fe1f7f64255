#pragma once

#include <vector>

#include "source/secrets_spelling.h"

namespace loadlint::secrets {

/// A name that suggests a secret, in as much of its text as can bear on it.
struct NameInText {
    Text before;
    Text name;
    Text after;
    /// The text goes on before `before`.
    bool is_lead_cut_off = false;
    /// A value of fewer bytes is a flag or a separator.
    std::size_t shortest_secret = 0;

    /// As far as the quotes of this line tell.
    bool is_outside_strings() const;
    /// Then a string ends in the rest of this line, or runs on into the next.
    bool has_odd_quotes_after() const;
    /// The content of a literal that opens at the start of `text`, unless that looks like code.
    Text quoted(Text text) const;
};

/// Like what follows a string's closing quote.
bool starts_like_code(Text text);

/// The contents of the literals that code assigns, passes or compares to the name, in any of our languages.
std::vector<Text> literals_bound_to(const NameInText& place);

}  // namespace loadlint::secrets
