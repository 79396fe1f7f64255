#include "readers/format.h"

namespace loadlint::sqlscript {

const Formats formats{};

}  // namespace loadlint::sqlscript
