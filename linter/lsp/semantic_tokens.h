#pragma once

#include <span>
#include <string_view>

#include "ide/names/named_file.h"
#include "lsp/client.h"

namespace loadlint::lsp {

std::span<const std::string_view> our_token_types();

/// The server's `semanticTokensProvider`; null for a client that knows none of our types.
Value semantic_tokens_provider(const Client& client);

/// `text` is the file's, as the editor has it.
Value semantic_tokens_of(const ide::NamedFile& file, std::string_view text, const Client& client);

}  // namespace loadlint::lsp
