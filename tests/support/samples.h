#pragma once

#include <string>
#include <vector>

/// The smallest files that give each kind of answer, for tests of the engine and the command line.
namespace loadlint::test {

using Lines = std::vector<std::string>;

namespace sample {

inline const std::string clean_sql = "SELECT A FROM T;\n";
/// An error of `unquoted-reserved-identifier` at column 13.
inline const std::string faulty_sql = "SELECT A AS GROUP FROM T;\n";
/// The same for HANA Cloud alone.
inline const std::string cloud_faulty_sql = "SELECT A AS ROW FROM T;\n";
inline const std::string reserved = "unquoted-reserved-identifier";

inline const std::string hourly_schedule =
    "SPACE_ID,OBJECT_ID,APPLICATION_ID,ACTIVITY,CRON,FREQUENCY,TZ_NAME\n"
    "FIN,TC_LEDGER,TASK_CHAINS,RUN_CHAIN,0 * * * *,,UTC\n";
/// Beside `hourly_schedule`, a warning of `schedule-shorter-than-run`. Without it, that is not checked.
inline const std::string long_runs =
    "TASK_LOG_ID,SPACE_ID,APPLICATION_ID,OBJECT_ID,ACTIVITY,START_TIME,END_TIME,STATUS,TRIGGERED_TYPE,DURATION\n"
    "1,FIN,TASK_CHAINS,TC_LEDGER,RUN_CHAIN,2026-02-02 00:00:00,2026-02-02 01:30:00,COMPLETED,SCHEDULED,5400\n"
    "2,FIN,TASK_CHAINS,TC_LEDGER,RUN_CHAIN,2026-02-02 02:00:00,2026-02-02 03:30:00,COMPLETED,SCHEDULED,5400\n"
    "3,FIN,TASK_CHAINS,TC_LEDGER,RUN_CHAIN,2026-02-02 04:00:00,2026-02-02 05:30:00,COMPLETED,SCHEDULED,5400\n";
inline const std::string overrun = "schedule-shorter-than-run";

}  // namespace sample
}  // namespace loadlint::test
