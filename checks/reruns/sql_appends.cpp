#include "checks/reruns/sql_appends.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "analysis/reruns/appends.h"
#include "analysis/reruns/starts.h"
#include "semantic/symbol_index.h"

namespace loadlint::checks::duplicate_rows_on_rerun {

std::string harm_of_appending(std::string_view table, bool has_key) {
    return fmt::format("appends all its rows to {}, so a second run {}", table,
                       has_key ? "fails on duplicate keys" : "loads every row again");
}

void check_appends(const Project& project, Report& report) {
    std::optional<reruns::Starts> starts;
    for (const auto& append : project.all<reruns::AppendFromQuery>()) {
        const auto& [name, where] = append.table;
        reruns::Start start{.recurrence = reruns::Recurrence::unscheduled};
        if (!append.routine.name.empty()) {
            if (!starts) starts.emplace(project);
            const std::vector<reruns::Start> all = starts->of(append);
            if (!all.empty()) start = *std::ranges::min_element(all, {}, &reruns::Start::rank);
            if (start.clean_up.is_done) continue;
        }
        const bool is_scheduled = start.recurrence == reruns::Recurrence::regular;
        const bool may_be_history = append.marks_its_rows || reruns::is_log_table(name.name);
        const Resolution table = project.symbols().resolve(name, kinds::relation, where.file, append.routine.owner);
        const bool is_known =
            table && table->kind == SymbolKind::table && table->is_complete && !table->traits.is_altered;
        // Without a schedule, only a plain copy into one of the project's own tables is worth a look.
        if (!is_scheduled && (may_be_history || !is_known || !start.clean_up.doubt.empty())) continue;
        if (!start.clean_up.doubt.empty()) {
            report.not_checked(where, append.title,
                               fmt::format("it adds to {}, but {}", name.qualified(), start.clean_up.doubt));
            continue;
        }
        // The database gives an identity a new value each time.
        const auto is_fixed_key = [](const Column& column) {
            return column.is_key && column.generation == Generation::none;
        };
        const auto is_new_key = [](const Column& column) {
            return column.is_key && column.generation != Generation::none;
        };
        const bool has_key = is_known && std::ranges::any_of(table->columns, is_fixed_key) &&
                             std::ranges::none_of(table->columns, is_new_key);
        // A key stops a script that is run again by mistake, and no harm is done.
        if (has_key && (append.marks_its_rows || append.routine.name.empty())) continue;
        Finding finding{
            .where = where,
            .object = append.title,
            .message = fmt::format("{} {}", append.title, harm_of_appending(name.name, has_key)),
            .help = has_key
                        ? "use UPSERT, or delete the rows first"
                        : "delete the rows first, leave out those that are there with NOT EXISTS, or give the table "
                          "a key and use UPSERT",
            .construct = name.qualified(),
            .level = is_scheduled && is_known && !has_key && !may_be_history ? Level::warning : Level::note,
        };
        if (is_scheduled && start.place) finding.related.push_back(*start.place);
        report.add(std::move(finding));
    }
}

}  // namespace loadlint::checks::duplicate_rows_on_rerun
