#include "source/time_zone.h"

#include <absl/time/time.h>

#include <string>

#include "source/text.h"

namespace loadlint {

bool is_time_zone(std::string_view name) {
    // Abseil would also open a path.
    const bool is_plain = !name.empty() && is_letter(name[0]) && name.find_first_of(".:\\") == std::string_view::npos;
    absl::TimeZone zone;
    return is_plain && absl::LoadTimeZone(std::string(name), &zone);
}

}  // namespace loadlint
