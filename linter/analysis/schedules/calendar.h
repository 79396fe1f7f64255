#pragma once

#include <optional>
#include <vector>

#include "analysis/schedules/effective_schedules.h"

namespace loadlint {

/// After how long a schedule's starts repeat, on its own clock.
enum class Cycle : std::uint8_t { day, week, year };

struct Stretch {
    Instant from;
    Instant until;
};

/// The first moment of the year in which schedules are tried out. The real clock would make results drift.
inline constexpr Instant sample_year = std::chrono::sys_days{std::chrono::year{2028} / 1 / 1};

/// Stretches of time that show all that schedules of a cycle do, in winter and in summer.
std::vector<Stretch> sample_stretches(Cycle cycle);

/// The zone that the schedule names, else the server's. Empty if neither is known.
const std::string& zone_name_of(const EffectiveSchedule& effective, const Project& project);

/// The moments at which a schedule starts.
class Calendar {
public:
    /// Nothing if the files tell at most how often it starts. An unknown server's clock is taken for UTC.
    static std::optional<Calendar> of(const EffectiveSchedule& effective, const Project& project);

    Cycle cycle() const;
    /// At most `most_starts`, which only a schedule of a very short gap reaches.
    std::vector<Instant> starts(Stretch stretch) const;
    const TimeZone& zone() const { return zone_; }

    static constexpr std::size_t most_starts = 20000;

private:
    explicit Calendar(TimeZone zone) : zone_(std::move(zone)) {}

    TimeZone zone_;
    /// Either a cron, or a wall-clock reading and a period.
    const Cron* cron_ = nullptr;
    Instant anchor_;
    Duration period_{};
};

/// "02:30", or "02:30:15".
std::string time_of_day(Instant wall_clock);

}  // namespace loadlint
