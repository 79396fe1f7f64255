#pragma once

#include <optional>
#include <vector>

#include "model/python.h"
#include "source/embedded_text.h"

namespace loadlint::python {

/// The tokens of a script, with their places in the file that holds it; its comments are added to `comments`.
/// Nothing if the text has a NUL character, which Python refuses too.
std::optional<std::vector<PythonToken>> read_tokens(const EmbeddedText& code, std::vector<Span>& comments);

}  // namespace loadlint::python
