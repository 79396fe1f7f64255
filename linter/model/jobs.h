#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/schedule.h"

/// ABAP background jobs, as far as `Schedule` and `RunHistory` do not tell of them.
namespace loadlint::jobs {

enum class Status : std::uint8_t {
    unknown,
    /// SAP's "scheduled": defined, but it will not run.
    unreleased,
    /// Released or ready: it will run.
    released,
    active,
    finished,
    cancelled,
};

/// One row of a job list: a run, past or to come.
struct Job {
    /// In upper case.
    std::string name;
    Span span;
    Status status = Status::unknown;
    /// On the server's clock. Nothing if it has not started.
    std::optional<Instant> start;
};

/// Fact: a download of TBTCO or SM37 that shows jobs of change data capture or SLT.
struct ReplicationJobs {
    /// The first of `jobs`.
    Location where;
    std::vector<Job> jobs;

    // Of the whole list, which may have been filtered.
    std::optional<Instant> newest_start;
    bool has_several_names = false;
    bool has_jobs_to_come = false;
};

}  // namespace loadlint::jobs
