#include "analysis/schedules/rivalry.h"

#include "analysis/lineage/footprints.h"

namespace loadlint {
namespace {

bool ends_before(const Schedule& earlier, const Schedule& later) {
    return earlier.valid_until && later.valid_from && *earlier.valid_until <= *later.valid_from;
}

}  // namespace

Rivalry::Entrant Rivalry::enter(const EffectiveSchedule& effective) {
    const Schedule& schedule = effective.schedule;
    const ObjectName& object = schedule.calls.empty() ? schedule.name : schedule.calls.front().name;
    return {effective, names_.id_of(schedule.name), names_.id_of(object),
            home_of(object, effective.viewpoint, project_),
            project_.by_name<Schedule>().count_named(schedule.name.name) > 1};
}

bool Rivalry::are_rivals(Entrant& a, Entrant& b) const {
    const Schedule& one = a.effective.schedule;
    const Schedule& other = b.effective.schedule;
    if (ends_before(one, other) || ends_before(other, one)) return false;
    if (one.name.may_be(other.name) && (one.where.file != other.where.file || one.task.activity == other.task.activity))
        return false;
    if (a.effective.viewpoint == b.effective.viewpoint) return true;
    return a.effective.viewpoint.sees(b.effective.viewpoint.system, project_) && means_schedule_of(a, b) &&
           means_schedule_of(b, a) && means_object_of(a, b) && means_object_of(b, a);
}

bool Rivalry::means_schedule_of(const Entrant& seen, Entrant& seer) const {
    if (!seen.has_namesakes || seen.effective.source == TimingSource::configured) return true;
    const auto [meant, is_new] = seer.schedules_meant.try_emplace(seen.name);
    if (is_new) meant->second = seer.effective.viewpoint.nearest<Schedule>(names_[seen.name], project_);
    const auto is_seen = [&](const Schedule* copy) { return copy->where.file == seen.effective.viewpoint.file; };
    return meant->second.empty() || std::ranges::any_of(meant->second, is_seen);
}

bool Rivalry::means_object_of(const Entrant& seen, Entrant& seer) const {
    if (seen.home == seen.effective.viewpoint.system) return true;
    const auto [meant, is_new] = seer.homes_meant.try_emplace(seen.object);
    if (is_new) meant->second = home_of(names_[seen.object], seer.effective.viewpoint, project_);
    return meant->second == seen.home;
}

}  // namespace loadlint
