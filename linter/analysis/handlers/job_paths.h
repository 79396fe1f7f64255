#pragma once

#include <optional>

#include "analysis/effects/project_effects.h"
#include "model/syntax/routine.h"

/// A Data Services job often notes a failure in a catch and raises an exception at its end, some work flows further up.
namespace loadlint {

struct FileModel;

struct OrderedCall {
    Reference callee;
    /// Places in `Routine::statements`.
    std::uint32_t place = 0;
    std::uint32_t goes_on_from = 0;
    bool is_in_handler = false;
};

/// Fact: the calls and the last raise of a job, work flow or custom function, in order.
struct CallOrder {
    ObjectName name;
    Location where;
    /// As Designer spells it.
    std::string spelling;
    bool is_job = false;
    std::vector<OrderedCall> calls;
    /// One past its last raise outside a catch, or statement that was not understood. 0 if it has none.
    std::uint32_t raises_until = 0;
    /// It calls `sql()` or a stored routine. A function that only looks something up does not count.
    bool uses_database = false;
};

/// Collector: the `CallOrder`s.
void collect_call_orders(const FileModel& file, Facts& facts);

/// The place of the first statement that can run after this one: the next, or the outermost loop around it.
std::uint32_t goes_on_from(const Statement& statement);

/// Get it from `project.analysis`. Needs the collectors `collect_call_orders` and `collect_summaries`.
class JobPaths {
public:
    /// A routine after which nothing in the job is known to raise an exception.
    struct Stop {
        const CallOrder* routine = nullptr;
        /// "JOB > WORK_FLOW".
        std::string path;
        /// A later call that cannot be looked into.
        std::optional<Unresolved> doubt;
    };

    explicit JobPaths(const Project& project);

    /// The job itself, then what it calls, nearest first.
    std::vector<Stop> unwatched_routines(const CallOrder& job) const;
    bool is_called_by_a_job(const CallOrder& routine) const { return node(routine).is_in_job; }
    /// Whether it reaches a data flow or uses a database. A callee that is missing is taken for a data flow.
    bool loads(const CallOrder& routine) const { return node(routine).loads_until > 0; }
    /// Whether the statements from `place` on, or what they call, raise an exception outside a catch.
    bool raises_from(const CallOrder& routine, std::uint32_t place) const { return place < node(routine).raises_until; }
    std::optional<Unresolved> doubt_from(const CallOrder& routine, std::uint32_t place) const;

private:
    struct Caller {
        std::size_t routine = 0;
        std::uint32_t place = 0;
    };
    struct Node {
        /// By call; null for a data flow and for what is missing.
        std::vector<const CallOrder*> callees;
        /// The calls of it that lie outside catches.
        std::vector<Caller> callers;
        std::uint32_t raises_until = 0;
        /// The same for calls that lead to `missing`.
        std::uint32_t doubts_until = 0;
        Unresolved missing;
        /// The same for calls that load.
        std::uint32_t loads_until = 0;
        bool is_in_job = false;
    };

    std::size_t place_of(const CallOrder& routine) const {
        return static_cast<std::size_t>(&routine - routines_.data());
    }
    const Node& node(const CallOrder& routine) const { return nodes_[place_of(routine)]; }
    void link(const CallOrder& routine, const Project& project);
    void spread_to_callers(std::uint32_t Node::*until);
    void mark_routines_in_jobs();

    const std::vector<CallOrder>& routines_;
    std::vector<Node> nodes_;
};

}  // namespace loadlint
