#include <fmt/format.h>

#include <set>

#include "analysis/effects/summaries.h"
#include "analysis/schedules/calendar.h"
#include "analysis/schedules/run_windows.h"
#include "checks/rule.h"

namespace loadlint::checks::schedule_collision {
namespace {

struct Party {
    const EffectiveSchedule& effective;
    std::optional<Calendar> calendar;
    RunWindows run;
    std::map<Cycle, std::vector<Instant>> starts;
    bool has_collided = false;

    const Schedule& schedule() const { return effective.schedule; }
};

/// Something that two runs must not use at once. Objects come first, since their locks stop a run before it writes.
struct Resource {
    bool is_table = false;
    /// Without its owner, since a name that has none fits any.
    std::string_view name;

    friend auto operator<=>(const Resource&, const Resource&) = default;
};

struct Claim {
    Party* party = nullptr;
    NameId name{};
    RunWindow window;

    bool is_timed() const { return party->calendar && window.is_placed; }
    Duration length() const { return window.end - window.begin; }
};

/// A claim in one run.
struct Use {
    Instant begin;
    const Claim* claim = nullptr;

    Instant end() const { return begin + claim->length(); }
};

bool ends_before(const Schedule& earlier, const Schedule& later) {
    return earlier.valid_until && later.valid_from && *earlier.valid_until <= *later.valid_from;
}

class CollisionJudge {
public:
    CollisionJudge(const Project& project, Report& report)
        : project_(project), footprints_(project.analysis<Footprints>()), report_(report) {}

    void judge() {
        for (const EffectiveSchedule& effective : project_.analysis<EffectiveSchedules>().all) {
            const bool repeats = effective.gaps || !effective.unknown_because.empty();
            if (effective.is_active() && repeats) add_party(effective);
        }
        for (const auto& [resource, claims] : claims_) {
            const Party* first = claims.front().party;
            if (std::ranges::all_of(claims, [&](const Claim& claim) { return claim.party == first; })) continue;
            sweep(resource, claims);
            judge_untimed(resource, claims);
        }
        for (const auto& [party, reason] : doubts_) {
            if (!party->has_collided) report_.not_checked(party->schedule().where, party->schedule().name.name, reason);
        }
    }

private:
    void add_party(const EffectiveSchedule& effective) {
        Party& party = parties_.emplace_back(
            Party{effective, Calendar::of(effective, project_), run_windows_of(effective, project_)});
        const auto claim = [&](bool is_table, const NameSet& names, const RunWindow& window) {
            for (const NameId name : names)
                claims_[{is_table, footprints_.names()[name].name}].push_back({&party, name, window});
        };
        for (const RunWindow& window : party.run.windows) {
            claim(false, window.footprint->runs, window);
            claim(true, window.footprint->writes, window);
            // No export shows what an ABAP program writes.
            if (!window.footprint->unknown_writes.empty() && effective.schedule.name.product != Product::abap)
                doubts_.try_emplace(&party, window.footprint->unknown_writes);
        }
    }

    bool are_rivals(const Claim& a, const Claim& b) const {
        return footprints_.names()[a.name].may_be(footprints_.names()[b.name]) && are_rivals(*a.party, *b.party);
    }

    /// Whether they hold at one time in one system, and are not copies, or DEV beside PROD.
    bool are_rivals(const Party& a, const Party& b) const {
        if (ends_before(a.schedule(), b.schedule()) || ends_before(b.schedule(), a.schedule())) return false;
        if (a.schedule().name.may_be(b.schedule().name) && a.schedule().where.file != b.schedule().where.file)
            return false;
        if (a.schedule().name.may_be(b.schedule().name) && a.schedule().task.activity == b.schedule().task.activity)
            return false;
        return a.effective.viewpoint == b.effective.viewpoint || (is_seen_by(a, b) && is_seen_by(b, a));
    }

    bool is_seen_by(const Party& seen, const Party& seer) const {
        const Viewpoint own = seen.effective.viewpoint;
        const Viewpoint other = seer.effective.viewpoint;
        if (!other.sees(own.system, project_)) return false;
        const Schedule& schedule = seen.schedule();
        const auto copies =
            project_.analysis<SeenByName<Schedule>>().nearest(schedule.name, other, [](auto&) { return true; });
        const auto is_this = [&](const Schedule* copy) { return copy->where.file == own.file; };
        if (!copies.empty() && std::ranges::none_of(copies, is_this) &&
            seen.effective.source != TimingSource::configured)
            return false;
        const ObjectName& object = schedule.calls.empty() ? schedule.name : schedule.calls.front().name;
        const FileId home = footprints_.home_of(object, own);
        return home == own.system || home == footprints_.home_of(object, other);
    }

    static const std::vector<Instant>& starts_of(Party& party, Cycle cycle) {
        const auto [entry, is_new] = party.starts.try_emplace(cycle);
        for (const Stretch stretch : is_new ? sample_stretches(cycle) : std::vector<Stretch>{})
            std::ranges::copy(party.calendar->starts(stretch), std::back_inserter(entry->second));
        return entry->second;
    }

    /// Walks through all uses in the order of time, so the work grows with the schedules and not with their pairs.
    void sweep(Resource resource, const std::vector<Claim>& claims) {
        Cycle cycle = Cycle::day;
        for (const Claim& claim : claims) {
            if (claim.is_timed()) cycle = std::max(cycle, claim.party->calendar->cycle());
        }
        std::vector<Use> uses;
        for (const Claim& claim : claims) {
            if (!claim.is_timed()) continue;
            for (const Instant start : starts_of(*claim.party, cycle))
                uses.push_back({start + claim.window.begin, &claim});
        }
        std::ranges::stable_sort(uses, {}, &Use::begin);
        // The latest use of each claim that may still be going on.
        std::map<const Claim*, Use> open;
        std::set<const Party*> settled;
        for (const Use& use : uses) {
            for (auto other = open.begin(); other != open.end() && !settled.contains(use.claim->party);) {
                if (other->second.end() <= use.begin) {
                    other = open.erase(other);
                    continue;
                }
                if (are_rivals(*use.claim, *other->first)) {
                    settled.insert(use.claim->party);
                    report_collision(resource, *use.claim, *other->first, when(use, other->second));
                }
                ++other;
            }
            open[use.claim] = use;
        }
    }

    std::string when(const Use& later, const Use& earlier) const {
        const Party& party = *later.claim->party;
        const auto time = [&](Instant moment) { return time_of_day(party.calendar->zone().wall_clock_at(moment)); };
        const auto during = [&](const Use& use) {
            const std::string& name = use.claim->party->schedule().name.name;
            if (use.claim->length() <= Duration{1}) return fmt::format("{} at {}", name, time(use.begin));
            return fmt::format("{} from {} to {}", name, time(use.begin), time(use.end()));
        };
        const std::string& zone = zone_name_of(party.effective, project_);
        return fmt::format("{}, {}{}", during(earlier), during(later), zone.empty() ? "" : " (" + zone + ")");
    }

    /// Without the times of a schedule, only runs that leave no room between them are sure to meet.
    void judge_untimed(Resource resource, const std::vector<Claim>& claims) {
        std::vector<const Claim*> by_length;
        by_length.reserve(claims.size());
        for (const Claim& claim : claims) by_length.push_back(&claim);
        std::ranges::stable_sort(by_length, std::greater{}, &Claim::length);
        for (const Claim& claim : claims) {
            const Party& party = *claim.party;
            if (claim.is_timed() && party.run.unknown_because.empty()) continue;
            const auto rival =
                std::ranges::find_if(by_length, [&](const Claim* other) { return are_rivals(claim, *other); });
            if (rival == by_length.end()) continue;
            const auto gap_of = [](const Party& one) {
                return one.effective.gaps ? one.effective.gaps->longest : Duration::max();
            };
            const Duration gap = std::min(gap_of(party), gap_of(*(*rival)->party));
            if (!claim.is_timed() && claim.length() + (*rival)->length() > gap) {
                report_collision(resource, claim, **rival,
                                 fmt::format("together they take {}, and one starts every {}",
                                             describe(claim.length() + (*rival)->length()), describe(gap)));
            }
            doubts_[&party] = !party.run.unknown_because.empty() ? party.run.unknown_because
                              : !party.effective.unknown_because.empty()
                                  ? party.effective.unknown_because
                                  : fmt::format("it shares {} with {}, and its times are unknown; add its run history",
                                                resource.name, (*rival)->party->schedule().name.name);
        }
    }

    void report_collision(Resource resource, const Claim& later, const Claim& earlier, std::string_view times) {
        later.party->has_collided = earlier.party->has_collided = true;
        if (!reported_.insert(std::minmax(later.party, earlier.party)).second) return;
        const Schedule& own = later.party->schedule();
        const Schedule& other = earlier.party->schedule();
        const ObjectName& shared = footprints_.names()[later.name];
        const bool deletes =
            later.window.footprint->clears.has(later.name) || earlier.window.footprint->clears.has(earlier.name);
        // Procedures commonly share a log table, and BW keeps each load as a request of its own.
        const bool may_be_harmless = resource.is_table && !deletes && shared.product != Product::datasphere;
        report_.add({
            .where = own.where,
            .object = own.name.name,
            .message = fmt::format("the schedules of {} and {} {} {} at the same time: {}", own.name.name,
                                   other.name.name, resource.is_table ? "write" : "run", shared.name, times),
            .help = resource.is_table ? "move one of the schedules, or run both from one chain, one after the other"
                                      : fmt::format("move one of the schedules, or let only one start {}", shared.name),
            .construct = fmt::format("{} {}", own.name.owner, other.name.name),
            .level = may_be_harmless ? Level::note : Level::warning,
            .related = {{other.where, "the other schedule"}},
        });
    }

    const Project& project_;
    const Footprints& footprints_;
    Report& report_;
    std::deque<Party> parties_;
    std::map<Resource, std::vector<Claim>> claims_;
    std::set<std::pair<const Party*, const Party*>> reported_;
    std::map<const Party*, std::string> doubts_;
};

void check(const Project& project, Report& report) {
    if (project.analysis<EffectiveSchedules>().all.size() > 1) CollisionJudge(project, report).judge();
}

}  // namespace

extern const Rule rule{.level = Level::warning, .collectors = {collect_summaries}, .check_project = check};

}  // namespace loadlint::checks::schedule_collision
