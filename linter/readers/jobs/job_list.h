#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/jobs.h"
#include "readers/format.h"

namespace loadlint::jobs {

/// What a row of TBTCO or of an SM37 list says.
struct JobRow {
    Job job;
    std::optional<Instant> planned_start;
    /// Negative if the row does not say.
    std::int32_t seconds = -1;
    std::int32_t delay_seconds = 0;
    /// Nothing for a job that runs once, and in a list that does not say.
    std::optional<Timing> repetition;
    RunTrigger trigger = RunTrigger::unknown;
};

/// Takes TBTCO's letters and SM37's English words.
Status status_of(std::string_view written);

/// Adds the schedules, the run histories and the replication jobs.
void add_job_facts(const std::vector<JobRow>& rows, FileModel& file);

bool is_tbtco(const TableHeader& header, const Settings& settings);
void read_tbtco(const TableDocument& table, FileModel& file);

bool is_sm37_list(const TableHeader& header, const Settings& settings);
void read_sm37_list(const TableDocument& table, FileModel& file);

}  // namespace loadlint::jobs
