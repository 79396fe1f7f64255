#include "readers/format.h"

namespace loadlint::bw {

const Formats formats{};

}  // namespace loadlint::bw
