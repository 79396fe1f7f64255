#pragma once

#include <deque>
#include <map>
#include <string>

#include "analysis/lineage/names.h"
#include "analysis/schedules/viewpoint.h"
#include "model/load.h"
#include "model/schedule.h"

namespace loadlint {

/// What starting a task does to the landscape, through views, called procedures and nested chains.
struct Footprint {
    /// Views as well as what they read.
    NameSet reads;
    NameSet writes;
    /// The written tables that it empties or deletes from.
    NameSet clears;
    /// The written tables that it puts rows into.
    NameSet fills;
    NameSet activates;
    /// The task's own object, and all that it starts.
    NameSet runs;

    /// Why the sets may be incomplete, and what to export. Empty if they are not.
    std::string unknown_reads;
    std::string unknown_writes;
    std::string unknown_activations;

    /// Set if the task is a load of the project.
    const Load* load = nullptr;
    /// Levels of chains below it.
    std::size_t height = 0;
};

/// Analysis: the footprints of tasks, each worked out once. Needs the collector `collect_summaries`.
/// Names without a space or schema get that of the task.
class Footprints {
public:
    explicit Footprints(const Project& project) : project_(project) {}

    /// `chain` is one of the project's facts, and runs in the space `owner`.
    const Footprint& of(const ChainNode& node, const Chain& chain, const std::string& owner) const;
    const Footprint& of(const Chain& chain, const std::string& owner) const;
    const Footprint& of(const Schedule& schedule, Viewpoint from) const;

    /// The file that defines what a schedule names, which may lie in a scope that the schedule only sees.
    FileId home_of(const ObjectName& name, Viewpoint from) const;

    const NameTable& names() const { return names_; }

private:
    const Footprint& of_object(const ObjectName& name, TaskKind kind, FileId from) const;
    const Footprint& of_load(const Load& load, const std::string& owner) const;
    TaskKind kind_of(const ObjectName& name, FileId from) const;
    void add_effects(Footprint& footprint, const Effects& effects, const ObjectName& task) const;
    void add_snapshot(Footprint& footprint, const ObjectName& name, FileId from) const;
    NameId id_of(const ObjectName& name, const std::string& owner) const;
    const Footprint& keep(Footprint footprint) const;

    const Project& project_;
    mutable NameTable names_;
    mutable std::deque<Footprint> kept_;
    /// By the address of a fact or a node, and the owner.
    mutable std::map<std::pair<const void*, std::string>, const Footprint*> known_;
    mutable std::size_t depth_ = 0;
};

}  // namespace loadlint
