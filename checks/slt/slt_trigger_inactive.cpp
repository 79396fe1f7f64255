#include <fmt/format.h>

#include "checks/slt/rows.h"

namespace loadlint::checks::slt_trigger_inactive {
namespace {

/// Empty for a state that is no fault.
std::string_view fault_of(slt::TriggerState state) {
    using enum slt::TriggerState;
    switch (state) {
        case switched_off: return "its triggers are switched off, so its changes are not recorded";
        case no_delete_trigger: return "its delete trigger is missing, so deletions are not recorded";
        case insert_trigger_only: return "it has only an insert trigger, so updates and deletions are not recorded";
        case no_second_update_or_delete_trigger:
            return "its second update trigger and its delete trigger are missing, so some changes are not recorded";
        case incomplete: return "some of its triggers are missing, so some changes are not recorded";
        default: return {};
    }
}

void check(const Project& project, Report& report) {
    slt::TableFindings findings(project);
    for (const slt::TableStatus* row : slt::rows_with({slt::Column::trigger_state}, project, report)) {
        if (row->is_out_of_replication) continue;
        if (row->triggers.value == slt::TriggerState::unknown) {
            slt::report_unknown_value(*row, slt::Column::trigger_state, row->triggers.text, report);
        } else if (const std::string_view fault = fault_of(row->triggers.value); !fault.empty()) {
            findings.add(*row, fmt::format("has the trigger state `{}`: {}", row->triggers.text, fault),
                         "stop and restart the table in LTRC, which reloads it; a reset alone does not bring back the "
                         "changes that were missed");
        }
    }
    findings.hand_to(report);
}

}  // namespace

extern const Rule rule{.level = Level::error, .check_project = check};

}  // namespace loadlint::checks::slt_trigger_inactive
