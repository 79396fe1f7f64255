#include <fmt/format.h>

#include "analysis/schedules/calendar.h"
#include "analysis/schedules/durations.h"
#include "checks/rule.h"
#include "checks/schedules/schedule_finding.h"

namespace loadlint::checks::schedule_clock_change {
namespace {

using std::chrono::days;

/// In eleven years, a clock change falls on every date that it can.
constexpr Stretch years_tried{sample_year, sample_year + days{11 * 366}};

/// The schedule's cron, or one that says the same as its daily period.
std::optional<Cron> cron_of(const EffectiveSchedule& effective) {
    if (effective.cron) return effective.cron;
    const auto* period = std::get_if<PeriodTiming>(&effective.schedule.timing);
    if (period == nullptr || !period->anchor || period->months > 0 || period->every != days{1}) return std::nullopt;
    const std::chrono::hh_mm_ss time{*period->anchor - std::chrono::floor<days>(*period->anchor)};
    return std::get<Cron>(
        parse_cron(fmt::format("{} {} * * *", time.minutes().count(), time.hours().count()), CronDialect::five_fields));
}

/// The shortest real time between two starts on either side of a skipped hour.
std::optional<Duration> shortened_gap(const Cron& cron, const TimeZone& zone, Duration usual_gap) {
    std::optional<Duration> shortest;
    for (const ClockChange& change : zone.changes(years_tried.from, years_tried.until)) {
        if (!change.skips) continue;
        // Starts that are further off are at least the usual gap apart.
        const auto before = cron.wall_clock_starts(change.wall_begin - usual_gap, change.wall_begin, 1);
        const auto after = cron.wall_clock_starts(change.wall_end, change.wall_end + usual_gap, 1);
        if (before.empty() || after.empty()) continue;
        const Duration gap = after.front() - before.front() - (change.wall_end - change.wall_begin);
        shortest = std::min(shortest.value_or(gap), gap);
    }
    return shortest;
}

void report_start(const Schedule& schedule, const std::string& zone, const std::vector<ChangeoverStart>& starts,
                  Report& report) {
    const ChangeoverStart& first = starts.front();
    const bool is_in_both = std::ranges::any_of(starts, [&](const ChangeoverStart& other) {
        return other.change.skips != first.change.skips &&
               time_of_day(other.wall_clock) == time_of_day(first.wall_clock);
    });
    report.add(
        schedule_finding(schedule, "start",
                         fmt::format("starts at {} in {}, a time that {}", time_of_day(first.wall_clock), zone,
                                     is_in_both ? "is skipped when the clocks go forward and repeated when they go back"
                                     : first.change.skips ? "is skipped when the clocks go forward"
                                                          : "is repeated when the clocks go back"),
                         "start it at another hour, or schedule it in UTC"));
}

void judge(const EffectiveSchedule& effective, const Project& project, Report& report) {
    const Schedule& schedule = effective.schedule;
    const std::string& zone_name = zone_name_of(effective, project);
    const auto cron = cron_of(effective);
    // A schedule that starts in every hour cannot avoid the change, and loses nothing by it.
    if (!cron || (*cron)[CronField::hour].values.count() == 24) return;
    if (zone_name.empty()) {
        return report.not_checked(schedule.where, schedule.name.name,
                                  "it runs by the server's clock; set `server-time-zone` in loadlint.toml");
    }
    const auto zone = TimeZone::named(zone_name);
    if (!zone || zone->changes(sample_year, sample_year + days{366}).empty()) return;
    const auto starts = starts_in_changeovers(*cron, *zone, years_tried.from, years_tried.until);
    if (!starts.empty()) return report_start(schedule, zone_name, starts, report);

    const Duration usual_gap = effective.gaps.value_or(Gaps{}).shortest;
    const auto gap = shortened_gap(*cron, *zone, usual_gap);
    if (!gap || *gap >= usual_gap) return;
    const RunLength length = project.analysis<Durations>().of(schedule, effective.viewpoint);
    if (length.duration > *gap && length.duration <= usual_gap) {
        report.add(schedule_finding(
            schedule, "gap",
            fmt::format("has starts only {} apart when the clocks go forward in {}, and its runs take {}",
                        describe(*gap), zone_name, describe(length.duration)),
            "schedule it in UTC, or leave an hour more between those starts"));
    } else if (length.duration <= *gap && !length.unknown_because.empty()) {
        report.not_checked(schedule.where, schedule.name.name, length.unknown_because);
    }
}

void check(const Project& project, Report& report) {
    for (const EffectiveSchedule& effective : project.analysis<EffectiveSchedules>().all) {
        if (effective.is_active()) judge(effective, project, report);
    }
}

}  // namespace

extern const Rule rule{.level = Level::note, .check_project = check};

}  // namespace loadlint::checks::schedule_clock_change
