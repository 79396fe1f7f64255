#pragma once

#include "model/options.h"

namespace loadlint {

/// All of loadlint.toml as one table, the options of the rules included.
const ConfigurationKey& configuration_keys();

}  // namespace loadlint
