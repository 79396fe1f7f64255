#include <fmt/format.h>

#include "checks/rule.h"
#include "model/flow.h"
#include "model/project.h"

namespace loadlint::checks::broken_flow {
namespace {

void check(const Project& project, Report& report) {
    for (const FlowDefect& defect : project.all<FlowDefect>()) {
        report.add({
            .where = defect.where,
            .object = defect.flow,
            .message = fmt::format("{} {}", defect.flow, defect.problem),
            .help = defect.help,
            .construct = defect.problem,
        });
    }
}

}  // namespace

extern const Rule rule{.level = Level::error, .check_project = check};

}  // namespace loadlint::checks::broken_flow
