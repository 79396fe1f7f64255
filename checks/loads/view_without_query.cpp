#include <fmt/format.h>

#include "checks/rule.h"
#include "model/project.h"
#include "model/symbol.h"

namespace loadlint::checks::view_without_query {
namespace {

void check(const Project& project, Report& report) {
    for (const UnparsedView& view : project.all<UnparsedView>()) {
        report.add({
            .where = view.where,
            .object = view.name.name,
            .message = fmt::format("{} has SQL text but no `query`, which is what runs, so it returns no rows",
                                   view.name.name),
            .help = "paste the text into the SQL editor, save it there and export it again",
            .construct = "no query",
        });
    }
}

}  // namespace

extern const Rule rule{.level = Level::error, .check_project = check};

}  // namespace loadlint::checks::view_without_query
