#include <fmt/format.h>

#include <set>

#include "checks/slt/rows.h"
#include "source/text.h"

namespace loadlint::checks::slt_unsafe_write_behaviour {
namespace {

/// Empty for a behaviour that is safe.
std::string_view fault_of(slt::WriteBehaviour behaviour) {
    using enum slt::WriteBehaviour;
    switch (behaviour) {
        case single_insert:
            return "Single Insert, which drops a record whose key is in the target and still reports Finished";
        case dynamic_single_insert:
            return "Dynamic Single Insert, which drops a record whose key is in the target and still reports Finished";
        case sum_up: return "Sum Up, which adds amounts to those in the target, so a reload doubles them";
        case update_set: return "Update Set, which changes chosen fields of the target instead of copying records";
        case remove: return "Delete, which removes the transferred records from the target";
        default: return {};
    }
}

/// Array Insert is the default, and only a risk where keys can meet. No download shows the target.
void check_shared_tables(const std::vector<const slt::TableStatus*>& rows, const Project& project,
                         slt::TableFindings& findings) {
    std::map<std::pair<std::string_view, std::string_view>, std::set<std::string>> mass_transfers;
    for (const slt::TableStatus* row : rows) {
        if (!row->mass_transfer.empty())
            mass_transfers[{folder_of(*row, project), row->table}].insert(row->mass_transfer);
    }
    for (const slt::TableStatus* row : rows) {
        if (row->write_behaviour.value != slt::WriteBehaviour::array_insert) continue;
        std::set<std::string>& feeders = mass_transfers[{folder_of(*row, project), row->table}];
        if (feeders.size() < 2) continue;
        feeders.erase(row->mass_transfer);
        findings.add(*row,
                     fmt::format("is written with Array Insert and is also in {}; if they feed one target, a single "
                                 "duplicate key fails a whole portion",
                                 listed(std::vector(feeders.begin(), feeders.end()))),
                     "for a shared target, add the source system to the key, or use Array Modify", Level::note);
        // One note a table.
        feeders.clear();
    }
}

void check(const Project& project, Report& report) {
    slt::TableFindings findings(project);
    const std::vector<const slt::TableStatus*> rows = slt::rows_with({slt::Column::write_behaviour}, project, report);
    for (const slt::TableStatus* row : rows) {
        if (row->write_behaviour.value == slt::WriteBehaviour::unknown) {
            slt::report_unknown_value(*row, slt::Column::write_behaviour, row->write_behaviour.text, report);
        } else if (const std::string_view fault = fault_of(row->write_behaviour.value); !fault.empty()) {
            findings.add(*row, fmt::format("is written with {}", fault),
                         "use Array Modify if the source's record should win, or Array Insert to fail on a duplicate");
        }
    }
    check_shared_tables(rows, project, findings);
    findings.hand_to(report);
}

}  // namespace

extern const Rule rule{.level = Level::warning, .check_project = check};

}  // namespace loadlint::checks::slt_unsafe_write_behaviour
