#include "readers/format.h"

namespace loadlint::slt {

const Formats formats{};

}  // namespace loadlint::slt
