#include "readers/format.h"

namespace loadlint::datasphere {

const Formats formats{};

}  // namespace loadlint::datasphere
