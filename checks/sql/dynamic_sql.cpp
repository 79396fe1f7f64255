#include <fmt/format.h>

#include "checks/rule.h"
#include "model/file_model.h"

namespace loadlint::checks::dynamic_sql {
namespace {

void check(const Routine& routine, const FileModel& file, Report& report) {
    if (routine.language == Language::data_services) return;
    for (const Statement* statement : routine.statements) {
        if (!statement->is<DynamicSql>()) continue;
        report.add({
            .where = file.at(statement->span),
            .object = routine.title,
            .message =
                fmt::format("{} runs dynamic SQL, which is compiled at each run and not checked before", routine.title),
            .help = "write the statement out, with variables for its values",
        });
    }
}

}  // namespace

extern const Rule rule{.level = Level::warning, .is_on_by_default = false, .check_routine = check};

}  // namespace loadlint::checks::dynamic_sql
