#pragma once

#include <cstdint>
#include <string_view>

#include "source/span.h"

namespace loadlint::cds {

/// What the words after a source's annotations say that it is. Found without a parse, so also in a broken source.
struct Head {
    enum class Kind : std::uint8_t {
        unknown,
        view,
        /// A table function, an abstract entity, an extension and so on.
        other_source,
    };
    Kind kind = Kind::unknown;
    /// Of a view.
    Span name;
    bool is_view_entity = false;
};

/// `code` is a `PlainText`'s.
Head head_of(std::string_view code);

}  // namespace loadlint::cds
