#include "source/input_limits.h"

#include <fmt/format.h>

#include "source/errors.h"

namespace loadlint::limits {

void require_short_unclosed(Span unclosed) {
    if (unclosed.size() <= unclosed_bytes) return;
    throw ReadError({unclosed.begin, unclosed.begin + 1},
                    fmt::format("this string or comment is still not closed after {} MiB", unclosed_bytes >> 20U));
}

}  // namespace loadlint::limits
