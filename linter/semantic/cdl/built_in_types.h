#pragma once

#include <optional>
#include <string_view>

#include "model/data_type.h"

namespace loadlint::cdl {

/// The column type of `String`, `cds.UUID` or `hana.VARCHAR`. Any name under `cds.` or `hana.` is built in, even if
/// its type is not known.
std::optional<DataType> built_in_type(std::string_view name);

}  // namespace loadlint::cdl
