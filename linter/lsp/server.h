#pragma once

#include <iosfwd>

namespace loadlint::lsp {

/// Serves one editor until it says `exit` or the input ends. Returns whether it asked for `shutdown` first.
bool serve(std::istream& in, std::ostream& out);

}  // namespace loadlint::lsp
