#pragma once

#include <string_view>

namespace loadlint {

/// Whether the machine's zone database knows `name`, such as "Europe/Berlin" or "UTC".
bool is_time_zone(std::string_view name);

}  // namespace loadlint
