#include <fmt/format.h>

#include "checks/rule.h"
#include "model/file_model.h"

namespace loadlint::checks::single_space_literal {
namespace {

void check(const Routine& routine, const FileModel& file, Report& report) {
    if (routine.language != Language::amdp) return;
    for (const Expr* expr : routine.expressions) {
        if (expr->kind != ExprKind::string || expr->text != " ") continue;
        report.add({
            .where = file.at(expr->span),
            .object = routine.title,
            .message = fmt::format("{} has the literal ' ', which is empty in an ABAP session and a blank in others",
                                   routine.title),
            .help = "write CHAR(32) for a blank, or '' for ABAP's initial value",
        });
    }
}

}  // namespace

extern const Rule rule{.level = Level::note, .check_routine = check};

}  // namespace loadlint::checks::single_space_literal
