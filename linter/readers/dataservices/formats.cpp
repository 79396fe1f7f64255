#include "readers/format.h"

namespace loadlint::dataservices {

const Formats formats{};

}  // namespace loadlint::dataservices
