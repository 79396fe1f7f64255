#pragma once

#include <optional>
#include <string>
#include <vector>

#include <memory>
#include "analysis/lineage/viewpoint.h"
#include "analysis/schedules/cron.h"
#include "model/schedule.h"

namespace loadlint {

enum class TimingSource : std::uint8_t { exported, configured, history };

/// A schedule, with what its export leaves open filled in from the configuration and the logs.
struct EffectiveSchedule {
    /// `where` is the place that states the timing. A configured cron's spans are not within its text.
    Schedule schedule;
    Viewpoint viewpoint;
    TimingSource source = TimingSource::exported;
    /// The exported row, when the configuration supplies its timing.
    std::optional<Location> completes;

    /// For a `CronTiming`, one of these two is set. Schedules with one text share their cron.
    std::shared_ptr<const Cron> cron;
    std::optional<CronFault> cron_fault;

    /// Leaving out clock changes. Where a cron has two readings, these are the gaps that hold under both: the longer of
    /// the shortest gaps and the shorter of the longest. Nothing if it does not repeat, or if `unknown_because` is set.
    std::optional<Gaps> gaps;
    /// Why the gaps are unknown, and what would tell.
    std::string unknown_because;

    bool is_active() const { return schedule.state == ScheduleState::enabled; }
    /// Where a part of the cron's text stands; all of the cron, if its file does not spell it as it is.
    Location place_in_cron(Span part) const;
};

/// Analysis: every schedule of the project. An exported timing comes before a configured one, and that before the
/// cadence of the logs. A `[[schedule]]` gives one for each space and scope that has the object and no export for it.
struct EffectiveSchedules {
    explicit EffectiveSchedules(const Project& project);

    std::vector<EffectiveSchedule> all;
};

}  // namespace loadlint
