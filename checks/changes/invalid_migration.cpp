#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "checks/rule.h"
#include "model/hdi_migration.h"
#include "semantic/containers/containers.h"
#include "semantic/symbol_index.h"
#include "source/text.h"

namespace loadlint::checks::invalid_migration {
namespace {

void check_step(const MigrationStep& step, const MigrationTable& table, Report& report) {
    const std::string& name = table.name.name;
    const auto at = [&](Span span) { return Location{table.where.file, span}; };
    if (step.number > table.version) {
        report.add({.where = at(step.span),
                    .object = name,
                    .message = fmt::format("{} has a migration to version {}, but is only at version {}", name,
                                           step.number, table.version),
                    .help = fmt::format("write `== version={}` above the definition", table.steps.back().number),
                    .construct = fmt::format("step {}", step.number),
                    .related = {{table.where, "the version"}}});
    }
    if (!step.open_question.empty()) {
        report.add({at(step.open_question), name,
                    fmt::format("migration {} of {} still waits for a decision", step.number, name),
                    "keep the statements that are meant, and remove the lines that start with `>>>>`",
                    fmt::format("question {}", step.number)});
    }
    for (const ForbiddenStatement& statement : step.forbidden) {
        report.add({at(statement.span), name,
                    fmt::format("migration {} of {} holds {}, which HDI does not allow in a step", step.number, name,
                                statement.verb),
                    "a step may hold ALTER TABLE, RENAME COLUMN, INSERT, UPDATE, UPSERT, DELETE and COMMENT ON",
                    fmt::format("{} {}", statement.verb, step.number)});
    }
}

/// A later step has a statement on the column commented out, and further versions followed. So the databases have
/// passed that step, and were probably changed by hand.
bool was_settled_by_hand(std::string_view column, const MigrationStep& step, const MigrationTable& table) {
    return std::ranges::any_of(table.steps, [&](const MigrationStep& later) {
        return later.number > step.number && later.number < table.version && contains(later.remarks, upper(column)) &&
               (contains(later.remarks, "ALTER TABLE") || contains(later.remarks, "RENAME COLUMN"));
    });
}

/// After the last step, HDI compares the table with its definition.
void check_columns(const MigrationTable& table, Report& report) {
    if (table.columns.empty()) return;
    std::map<std::string_view, std::pair<const MigrationStep*, const ColumnChange*>> last_changes;
    for (const MigrationStep& step : table.steps) {
        if (step.number > table.version) return;
        for (const ColumnChange& change : step.changes) last_changes[change.column] = {&step, &change};
        if (!step.is_understood) last_changes.clear();
    }
    const std::vector<std::string_view> names(table.columns.begin(), table.columns.end());
    const std::set<std::string_view> defined(names.begin(), names.end());
    const auto is_wrong = [&](const ColumnChange& change) {
        return last_changes.contains(change.column) && last_changes.at(change.column).second == &change &&
               defined.contains(change.column) != change.is_there_afterwards;
    };
    for (const auto& [column, last] : last_changes) {
        const auto& [step, change] = last;
        const bool comes = change->is_there_afterwards;
        // The two halves of a rename stand side by side, and are one fault.
        if (!is_wrong(*change) || (change->is_rename && !comes && is_wrong(*(change + 1)))) continue;
        const std::string_view verb =
            change->is_rename ? (comes ? "renames a column to" : "renames") : (comes ? "adds" : "drops");
        report.add({.where = {table.where.file, change->span},
                    .object = table.name.name,
                    .message = fmt::format("migration {} of {} {} {}, which the definition {}", step->number,
                                           table.name.name, verb, column, comes ? "does not have" : "still has"),
                    .help = fmt::format("HDI compares the table with the definition after the last step{}",
                                        comes ? did_you_mean(column, names) : ""),
                    .construct = std::string(column),
                    .level = was_settled_by_hand(column, *step, table) ? Level::note : Level::error,
                    .related = {{table.where, "the definition"}}});
    }
}

void check_project(const Project& project, Report& report) {
    for (const MigrationTable& table : project.all<MigrationTable>()) {
        if (project.symbols().containers().is_ignored(table.where.file)) continue;
        for (const MigrationStep& step : table.steps) check_step(step, table, report);
        check_columns(table, report);
    }
}

}  // namespace

extern const Rule rule{.level = Level::error, .check_project = check_project};

}  // namespace loadlint::checks::invalid_migration
