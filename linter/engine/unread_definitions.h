#pragma once

#include <string>

#include "model/hdi.h"

namespace loadlint {

/// What the symbol index learns of a file that is listed as unread.
inline UnreadDefinitions definitions_of_unread(FileId file, const std::string& reason) {
    return {{file, {}}, "was not read (" + reason + ")"};
}

}  // namespace loadlint
