#pragma once

#include <string>

namespace loadlint {

/// Overwrites every password, token and key of a credential in `text` with `*`, byte for byte, so that no position
/// moves.
///
/// This runs before any reader sees the text and needs no parse, so a secret cannot reach a message, an excerpt
/// or the cache, whichever rules are selected and however damaged the file is.
void mask_secrets(std::string& text);

}  // namespace loadlint
