#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "readers/cdl/lexemes.h"

namespace loadlint::cdl {

struct Annotations {
    struct Placed {
        /// Where the annotation starts.
        std::uint32_t offset = 0;
        Marks marks;
    };

    /// Those that bear on the database, in order.
    std::vector<Placed> placed;
    std::string schema;

    Marks between(std::uint32_t begin, std::uint32_t end) const;
};

/// What one annotation says. `name` has no `@`, and `value` no quotes.
Marks marks_of(std::string_view name, std::string_view value);

/// Takes all annotations out of `lexemes`, whose brackets match.
Annotations take_annotations(std::vector<Lexeme>& lexemes, std::string_view text);

}  // namespace loadlint::cdl
