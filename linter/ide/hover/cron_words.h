#pragma once

#include <string>

#include "analysis/schedules/cron.h"

namespace loadlint::ide {

/// "At 02:30, on Monday to Friday", "Every 15 minutes".
std::string in_words(const Cron& cron);

/// "Mon 2027-01-04 02:30".
std::string date_and_time(Instant wall_clock);

}  // namespace loadlint::ide
