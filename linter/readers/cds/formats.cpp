#include "readers/format.h"

namespace loadlint::cds {

const Formats formats{};

}  // namespace loadlint::cds
