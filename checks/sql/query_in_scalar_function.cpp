#include <fmt/format.h>

#include "checks/rule.h"
#include "model/file_model.h"

namespace loadlint::checks::query_in_scalar_function {
namespace {

void check(const Routine& routine, const FileModel& file, Report& report) {
    if (routine.kind != RoutineKind::scalar_function) return;
    Span reported;
    for (const Query* query : routine.queries) {
        if (reported.contains(query->span)) continue;
        reported = query->span;
        report.add({
            .where = file.at(query->span),
            .object = routine.title,
            .message = fmt::format("the scalar function {} runs a query, once for every row that it is called on",
                                   routine.title),
            .help = "assign the value without SELECT, or write a table function and join it",
        });
    }
}

}  // namespace

extern const Rule rule{.level = Level::warning, .is_on_by_default = false, .check_routine = check};

}  // namespace loadlint::checks::query_in_scalar_function
