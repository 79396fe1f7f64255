#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/finding.h"

namespace loadlint {

/// A file's content on its way through rounds of fixes.
struct Draft {
    /// As it would be saved, real passwords included.
    std::string bytes;
    /// For each line, its index in the unfixed file; nothing if an edit touched it. Empty before the first fix.
    std::vector<std::optional<std::uint32_t>> line_origins;
    std::size_t fix_count = 0;
    /// As in `Settings`.
    std::string configured_encoding;
};

/// Makes those of `fixes` that overlap no earlier one and change no password. All other bytes stay as they are.
/// Throws `ReadError` if the file's encoding cannot hold the result.
Draft with_fixes(const Draft& draft, std::span<const Fix* const> fixes);

}  // namespace loadlint
