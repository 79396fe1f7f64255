#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace loadlint {

using Duration = std::chrono::seconds;
/// A moment in UTC; or a wall-clock reading where the product names no zone.
using Instant = std::chrono::sys_seconds;

/// Reads "45m", "2d" or "1h 30m". The units are s, m or min, h, d and w.
std::optional<Duration> parse_duration(std::string_view text);
/// "40 s", "90 min", "2 h 30 min", "3 days".
std::string describe(Duration duration);

}  // namespace loadlint
