#pragma once

#include "model/object_name.h"

namespace loadlint {

/// Whether HANA itself may provide what code calls `name`: a system view, a built-in library, anything in `SYS`.
bool is_system_object(const ObjectName& name);

}  // namespace loadlint
