#include <fmt/format.h>

#include "analysis/schedules/effective_schedules.h"
#include "checks/rule.h"
#include "checks/schedules/schedule_finding.h"
#include "model/products.h"
#include "source/text.h"

namespace loadlint::checks::invalid_schedule {
namespace {

void add(const Schedule& schedule, Span span, std::string_view construct, Level level, std::string_view fault,
         std::string help, Report& report) {
    Finding finding = schedule_finding(schedule, construct, fault, std::move(help));
    finding.where.span = span;
    finding.level = level;
    report.add(std::move(finding));
}

std::string help_for(const CronTiming& timing) {
    if (timing.has_typographic_quotes) return "put it in straight single quotes";
    return timing.dialect == CronDialect::hana
               ? "write year, month, day, weekday, hour, minute and second: '* * * mon:fri 2 30 0' is weekdays at 02:30"
               : "write minute, hour, day, month and weekday: `30 2 * * 1-5` is weekdays at 02:30";
}

/// Datasphere's limit on the minute does not hold for a cron in loadlint.toml that only describes some other timing.
bool must_have_one_minute(const EffectiveSchedule& effective) {
    if (!traits_of(effective.schedule.name.product).takes_one_minute) return false;
    const bool is_object_known = effective.viewpoint.system != effective.viewpoint.file;
    return effective.source == TimingSource::exported || (is_object_known && !effective.completes);
}

void judge_cron(const EffectiveSchedule& effective, const CronTiming& timing, Report& report) {
    const Schedule& schedule = effective.schedule;
    if (const auto& fault = effective.cron_fault) {
        return add(schedule, effective.place_in_cron(fault->span).span, "cron",
                   fault->is_undocumented ? Level::note : Level::error,
                   fmt::format("has the {} cron `{}`: {}", fault->is_undocumented ? "doubtful" : "invalid", timing.text,
                               fault->message),
                   help_for(timing), report);
    }
    if (!effective.gaps && effective.cron->never_fires()) {
        return add(schedule, timing.span, "cron", Level::error,
                   fmt::format("never starts: no date fits the cron `{}`", timing.text),
                   "choose a day that the month has", report);
    }
    const Span minute = (*effective.cron)[CronField::minute].span;
    if (must_have_one_minute(effective) && !parse_integer(minute.in(timing.text))) {
        add(schedule, effective.place_in_cron(minute).span, "minute", schedule.is_deployed ? Level::note : Level::error,
            fmt::format("has the minute `{}` in its cron, where Datasphere documents one number only",
                        minute.in(timing.text)),
            "give one minute; to start more often than hourly, use a simple schedule", report);
    }
}

void judge_zone(const Schedule& schedule, Report& report) {
    const bool is_products_own = traits_of(schedule.name.product).has_own_zone_names && schedule.is_deployed;
    if (schedule.time_zone.empty() || is_products_own || is_time_zone(schedule.time_zone)) return;
    if (!is_time_zone("Europe/Berlin")) {
        return report.not_checked(schedule.where, schedule.name.name,
                                  "this machine has no time zone database; install tzdata");
    }
    add(schedule, schedule.time_zone_span, "zone", Level::error,
        fmt::format("is scheduled in the unknown time zone `{}`", schedule.time_zone),
        "write UTC, or a region and a location such as Europe/Berlin", report);
}

void find_second_jobs(const Project& project, Report& report) {
    const Schedule* first = nullptr;
    for (const Schedule& job : project.all<Schedule>()) {
        if (first == nullptr || first->where.file != job.where.file) {
            first = &job;
        } else if (lower(project.file(job.where.file).path).ends_with(".hdbschedulerjob")) {
            add(job, job.where.span, "file", Level::error,
                fmt::format("shares its file with {}, but a .hdbschedulerjob file holds one job", first->name.name),
                "move it to a file of its own", report);
        }
    }
}

void check(const Project& project, Report& report) {
    for (const EffectiveSchedule& effective : project.analysis<EffectiveSchedules>().all) {
        const Schedule& schedule = effective.schedule;
        if (const auto* timing = std::get_if<CronTiming>(&schedule.timing)) judge_cron(effective, *timing, report);
        judge_zone(schedule, report);
        if (schedule.state == ScheduleState::never_enabled && traits_of(schedule.name.product).needs_enable) {
            add(schedule, schedule.where.span, "state", Level::note,
                "has neither ENABLE nor DISABLE, so it is created disabled and never starts",
                "write ENABLE before PROCEDURE, or DISABLE if that is meant", report);
        }
    }
    find_second_jobs(project, report);
}

}  // namespace

extern const Rule rule{.level = Level::error, .check_project = check};

}  // namespace loadlint::checks::invalid_schedule
