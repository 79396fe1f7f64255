#include "checks/slt/rows.h"

namespace loadlint::checks::slt_table_failed {
namespace {

void check(const Project& project, Report& report) {
    slt::TableFindings findings(project);
    for (const slt::TableStatus* row : slt::rows_with({slt::Column::failed}, project, report)) {
        if (row->failed.value == slt::Flag::unknown) {
            slt::report_unknown_value(*row, slt::Column::failed, row->failed.text, report);
        } else if (row->failed.value == slt::Flag::set) {
            findings.add(
                *row, "is marked as failed, so SLT no longer processes it",
                "mend the cause that LTRC's application log names, then reset the flag; reload the table if its "
                "triggers were off");
        }
    }
    findings.hand_to(report);
}

}  // namespace

extern const Rule rule{.level = Level::error, .check_project = check};

}  // namespace loadlint::checks::slt_table_failed
