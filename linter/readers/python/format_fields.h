#pragma once

#include <string_view>
#include <vector>

#include "source/span.h"

namespace loadlint::python {

/// The expressions in the braces of an f-string, without `=`, `!r` and formats. Empty for any other string.
/// `literal` has its prefix and quotes, and the spans count from its start.
std::vector<Span> format_fields(std::string_view literal);

}  // namespace loadlint::python
