#include "analysis/schedules/run_statistics.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "model/process_log.h"
#include "source/paths.h"

namespace loadlint {
namespace {

using namespace std::chrono_literals;

/// Downloads overlap, and an earlier one may show a run as still going.
void drop_repeated_runs(std::vector<LoggedRun>& runs) {
    const auto identity = [](const Run& run) {
        return run.log_id != 0 ? std::tuple(run.log_id, Instant{}, 0) : std::tuple(run.log_id, run.start, run.seconds);
    };
    std::ranges::stable_sort(runs, {}, [&](const LoggedRun& logged) {
        const Run& run = logged.run;
        return std::tuple(identity(run), run.status == RunStatus::running, !run.has_duration(),
                          run.trigger == RunTrigger::unknown);
    });
    const auto are_one = [&](const LoggedRun& a, const LoggedRun& b) { return identity(a.run) == identity(b.run); };
    runs.erase(std::unique(runs.begin(), runs.end(), are_one), runs.end());
}

void mark_skipped_runs(std::vector<LoggedRun>& runs) {
    // A run of a few milliseconds is logged as 1 s when it crosses a full second.
    constexpr Duration no_time = 1s;
    Instant busy_until = Instant::min();
    bool is_open_ended = false;
    for (LoggedRun& logged : runs) {
        Run& run = logged.run;
        if (run.has_duration() && run.duration() <= no_time && (is_open_ended || run.start < busy_until)) {
            run.status = RunStatus::skipped;
        } else {
            is_open_ended = run.status == RunStatus::running && !run.has_duration();
            busy_until = std::max(busy_until, run.end());
        }
    }
}

/// Simple schedules count in fives of minutes, and starts come a little late.
Duration without_jitter(Duration gap) {
    using FiveMinutes = std::chrono::duration<std::int64_t, std::ratio<300>>;
    return gap < 4min ? Duration{std::chrono::round<std::chrono::minutes>(gap)}
                      : Duration{std::chrono::round<FiveMinutes>(gap)};
}

/// Latest first.
std::vector<Duration> latest_gaps(const std::vector<LoggedRun>& runs, RunTrigger trigger) {
    constexpr std::size_t most_gaps = 40;
    std::vector<Duration> gaps;
    std::optional<Instant> later;
    for (auto logged = runs.rbegin(); logged != runs.rend() && gaps.size() < most_gaps; ++logged) {
        if (logged->run.trigger != trigger) continue;
        const Instant start = logged->run.start - Duration{logged->run.delay_seconds};
        if (later && *later - start > 30s) gaps.push_back(without_jitter(*later - start));
        later = start;
    }
    return gaps;
}

/// The gaps that make up at least one in `one_in`. Only those still seen lately count: the schedule may have changed.
std::optional<Gaps> recurring_gaps(const std::vector<Duration>& gaps, std::size_t one_in) {
    constexpr std::size_t lately = 8;
    std::optional<Gaps> found;
    for (std::size_t i = 0; i < std::min(gaps.size(), lately); ++i) {
        const auto count = static_cast<std::size_t>(std::ranges::count(gaps, gaps[i]));
        if (count < 2 || count * one_in < gaps.size()) continue;
        const Gaps so_far = found.value_or(Gaps{gaps[i], gaps[i]});
        found = {std::min(so_far.shortest, gaps[i]), std::max(so_far.longest, gaps[i])};
    }
    return found;
}

/// Analysis: what the downloads of RSPCPROCESSLOG show of each run of a chain.
struct ProcessLogs {
    std::unordered_map<std::uint64_t, std::vector<LoggedRun>> by_log_id;

    explicit ProcessLogs(const Project& project) {
        for (const auto& log : project.all<bw::UnnamedChainRuns>()) {
            for (const Run& run : log.runs) by_log_id[run.log_id].push_back({run, log.where.file});
        }
    }
};

/// RSPCLOGCHAIN has no end times. Its clock is the server's, so only the length is taken from the steps.
void add_lengths_from_steps(std::vector<LoggedRun>& runs, const Project& project) {
    const auto& by_log_id = project.analysis<ProcessLogs>().by_log_id;
    for (LoggedRun& logged : runs) {
        const auto parts = by_log_id.find(logged.run.log_id);
        if (logged.run.has_duration() || parts == by_log_id.end()) continue;
        std::optional<Run> whole;
        for (const LoggedRun& part : parts->second) {
            if (!project.in_one_scope(logged.file, part.file)) continue;
            if (!whole) whole = part.run;
            bw::extend_run(*whole, part.run);
        }
        if (!whole) continue;
        logged.run.seconds = whole->seconds;
        if (logged.run.status == RunStatus::unknown) logged.run.status = whole->status;
    }
}

std::string_view folder_of_history(const RunHistory& history, const Project& project) {
    return folder_part(project.file(history.where.file).path);
}

/// Logs in two folders that cover the same time and share no run come from two systems, such as DEV and PROD.
bool are_of_two_systems(const RunHistory& a, const RunHistory& b, const Project& project) {
    if (folder_of_history(a, project) == folder_of_history(b, project) || a.runs.empty() || b.runs.empty())
        return false;
    const auto [first_of_a, last_of_a] = std::ranges::minmax(a.runs, {}, &Run::start);
    const auto [first_of_b, last_of_b] = std::ranges::minmax(b.runs, {}, &Run::start);
    if (last_of_a.start < first_of_b.start || last_of_b.start < first_of_a.start) return false;
    const bool is_a_later = first_of_a.start > first_of_b.start;
    const Run& shared = is_a_later ? first_of_a : first_of_b;
    return std::ranges::none_of(is_a_later ? b.runs : a.runs, [&](const Run& run) {
        return run.log_id == shared.log_id && run.start == shared.start &&
               (run.seconds == shared.seconds || run.status != shared.status);
    });
}

bool are_of_one_object(const std::vector<const RunHistory*>& histories, const Project& project) {
    for (std::size_t i = 1; i < histories.size(); ++i) {
        for (const RunHistory* earlier : {histories.front(), histories[i - 1]}) {
            if (!earlier->name.may_be(histories[i]->name) || are_of_two_systems(*earlier, *histories[i], project))
                return false;
        }
    }
    return true;
}

}  // namespace

std::vector<LoggedRun> merge_runs(const std::vector<const RunHistory*>& histories) {
    std::vector<LoggedRun> runs;
    for (const RunHistory* history : histories) {
        for (const Run& run : history->runs) runs.push_back({run, history->where.file});
    }
    drop_repeated_runs(runs);
    std::ranges::stable_sort(runs, {},
                             [](const LoggedRun& logged) { return std::pair(logged.run.start, -logged.run.seconds); });
    if (!histories.empty() && histories.front()->overlap == Overlap::skipped) mark_skipped_runs(runs);
    return runs;
}

std::optional<RunStatistics> statistics_of(const std::vector<LoggedRun>& runs) {
    RunStatistics result;
    for (auto logged = runs.rbegin(); logged != runs.rend() && result.runs.size() < RunStatistics::most_runs;
         ++logged) {
        if (logged->run.status == RunStatus::completed && logged->run.has_duration()) result.runs.push_back(*logged);
    }
    if (result.runs.empty()) return std::nullopt;
    std::ranges::stable_sort(result.runs, {}, [](const LoggedRun& logged) { return logged.run.seconds; });
    return result;
}

std::optional<Gaps> cadence_of(const std::vector<LoggedRun>& runs) {
    // The rarest gap of a simple schedule is the 4 h before midnight of "every 5 hours": one in five.
    const std::vector<Duration> scheduled = latest_gaps(runs, RunTrigger::scheduled);
    if (!scheduled.empty()) return recurring_gaps(scheduled, 8);
    // Where the log does not say who started a run, only clockwork shows a schedule.
    return recurring_gaps(latest_gaps(runs, RunTrigger::unknown), 2);
}

const RunRecord& RunRecords::of(const ObjectName& name, const Task& task, Viewpoint from) const {
    const auto& logs = project_.analysis<SeenByName<RunHistory>>();
    std::vector<const RunHistory*> histories = logs.nearest(name, from, [&](const RunHistory& history) {
        if (!task.activity.empty()) return history.task.activity.empty() || history.task.activity == task.activity;
        // Asked about the object as such, its loading is meant, not the chores that are logged under its name.
        return history.task.kind != TaskKind::unknown && history.task.kind != TaskKind::housekeeping;
    });
    if (histories.empty() && task.activity.empty()) {
        histories = logs.nearest(name, from, [](const RunHistory& /*any*/) { return true; });
    }

    const auto [entry, is_new] = records_.try_emplace(histories);
    RunRecord& record = entry->second;
    if (!is_new) return record;
    record.histories = std::move(histories);
    record.is_ambiguous = !are_of_one_object(record.histories, project_);
    if (record.is_ambiguous) return record;
    std::vector<LoggedRun> runs = merge_runs(record.histories);
    if (!runs.empty() && record.histories.front()->name.product == Product::bw) add_lengths_from_steps(runs, project_);
    record.statistics = statistics_of(runs);
    record.cadence = cadence_of(runs);
    return record;
}

}  // namespace loadlint
