#include <fmt/format.h>

#include "checks/rule.h"
#include "model/file_model.h"

namespace loadlint::checks::dml_in_loop {
namespace {

/// A handler's action runs on an error, not on every pass.
const Loop* loop_around(const Statement& statement) {
    for (const Statement* outer = statement.parent; outer != nullptr && !outer->is<Handler>(); outer = outer->parent) {
        if (const auto* loop = outer->as<Loop>()) return loop;
    }
    return nullptr;
}

void check(const Routine& routine, const FileModel& file, Report& report) {
    for (const Statement* statement : routine.statements) {
        const auto* write = statement->as<Write>();
        const Loop* loop = write != nullptr && write->target().is_stored() ? loop_around(*statement) : nullptr;
        if (loop == nullptr) continue;
        report.add({
            .where = file.at(statement->span.to(write->target().span)),
            .object = routine.title,
            .message = fmt::format("{} writes {} inside a loop", routine.title, write->target().name.last()),
            .help = "write all the rows with one statement, or gather them in a table variable first",
            .related = {{file.at(loop->head), "the loop"}},
        });
    }
}

}  // namespace

extern const Rule rule{.level = Level::warning, .is_on_by_default = false, .check_routine = check};

}  // namespace loadlint::checks::dml_in_loop
