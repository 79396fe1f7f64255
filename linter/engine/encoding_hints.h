#pragma once

#include "model/results.h"

namespace loadlint {

/// Extends the message of each finding that may be due only to bytes that are not UTF-8. The texts must be loaded.
void add_encoding_hints(Results& results);

}  // namespace loadlint
