#pragma once

#include <optional>

#include "analysis/effects/project_effects.h"
#include "analysis/reruns/job_code.h"

/// A Data Services job often notes a failure in a catch and raises an exception at its end, some work flows further up.
namespace loadlint {

using reruns::JobCode;

/// Analysis: which routines of a job raise an exception or load data, themselves or through their calls. Needs the
/// collectors `collect_job_code` and `collect_summaries`.
class JobPaths {
public:
    /// A routine after whose end nothing in the job is known to raise an exception.
    struct Stop {
        const JobCode* routine = nullptr;
        /// "JOB > WORK_FLOW".
        std::string path;
        /// A later call that cannot be looked into.
        std::optional<Unresolved> doubt;
    };

    explicit JobPaths(const Project& project);

    /// The job itself, then what it calls, nearest first.
    std::vector<Stop> unwatched_routines(const JobCode& job) const;
    bool is_called_by_a_job(const JobCode& routine) const { return node(routine).is_in_job; }
    /// Whether it reaches a data flow or uses a database. A callee that is missing is taken for a data flow.
    bool loads(const JobCode& routine) const { return node(routine).loads_until > 0; }
    /// Whether the statements from `place` on, or what they call, raise an exception outside a catch.
    bool raises_from(const JobCode& routine, std::uint32_t place) const { return place < node(routine).raises_until; }
    std::optional<Unresolved> doubt_from(const JobCode& routine, std::uint32_t place) const;

private:
    struct Caller {
        std::size_t routine = 0;
        std::uint32_t place = 0;
    };
    struct Node {
        /// By action; null for all but the calls of work flows and functions that the project has.
        std::vector<const JobCode*> callees;
        /// The calls of it that lie outside catches.
        std::vector<Caller> callers;
        /// As in `JobCode`, but a call of what raises counts too.
        std::uint32_t raises_until = 0;
        /// One past the index of its last call that leads to `missing`, a routine that cannot be looked into.
        std::uint32_t doubts_until = 0;
        Unresolved missing;
        /// One past the index of its last call that loads data.
        std::uint32_t loads_until = 0;
        bool is_in_job = false;
    };

    std::size_t place_of(const JobCode& routine) const { return static_cast<std::size_t>(&routine - routines_.data()); }
    const Node& node(const JobCode& routine) const { return nodes_[place_of(routine)]; }
    void link(const JobCode& routine, const Project& project);
    void spread_to_callers(std::uint32_t Node::*until);
    void mark_routines_in_jobs();

    const std::vector<JobCode>& routines_;
    std::vector<Node> nodes_;
};

}  // namespace loadlint
