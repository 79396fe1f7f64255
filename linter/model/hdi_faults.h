#pragma once

#include <string>

#include "source/span.h"

namespace loadlint {

/// Fact: something in a `.hdiconfig` or `.hdinamespace` that HDI refuses.
struct ConfigurationFault {
    Location where;
    /// Follows the file's name in a message.
    std::string problem;
    std::string help;
};

}  // namespace loadlint
