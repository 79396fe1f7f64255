#include "checks/slt/rows.h"

namespace loadlint::checks::slt_logging_table_missing {
namespace {

void check(const Project& project, Report& report) {
    using enum slt::Column;
    slt::TableFindings findings(project);
    for (const slt::TableStatus* row : slt::rows_with({trigger_state, logging_table_created}, project, report)) {
        const slt::Coded<slt::Flag>& created = row->logging_table_created;
        if (created.value == slt::Flag::set || row->is_out_of_replication) continue;
        if (row->triggers.value == slt::TriggerState::unknown) {
            slt::report_unknown_value(*row, trigger_state, row->triggers.text, report);
        }
        if (row->triggers.value != slt::TriggerState::active) continue;
        if (created.value == slt::Flag::unknown) {
            slt::report_unknown_value(*row, logging_table_created, created.text, report);
        } else if (row->is_in_process) {
            report.not_checked(
                row->where, row->table,
                "it is in process and has no logging table yet; download the status again after the set-up");
        } else {
            findings.add(*row, "has active triggers but no logging table, so its changes have nowhere to go",
                         "stop and restart the table in LTRC, which creates the logging table and reloads the data");
        }
    }
    findings.hand_to(report);
}

}  // namespace

extern const Rule rule{.level = Level::error, .check_project = check};

}  // namespace loadlint::checks::slt_logging_table_missing
