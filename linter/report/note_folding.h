#pragma once

#include <cstddef>
#include <limits>
#include <optional>

#include "model/finding.h"

namespace loadlint {

/// Past this many, the text report only counts the notes. Notes that fail the gate are what the reader has come for.
constexpr std::size_t most_notes_in_full(bool is_verbose, std::optional<Level> failing_level) {
    return is_verbose || failing_level == Level::note ? std::numeric_limits<std::size_t>::max() : 20;
}

}  // namespace loadlint
