#include "readers/format.h"

namespace loadlint::jobs {

const Formats formats{};

}  // namespace loadlint::jobs
