#include "checks/rule.h"
#include "model/file_model.h"

namespace loadlint::checks::syntax_error {
namespace {

void check(const FileModel& file, Report& report) {
    for (const SyntaxFault& fault : file.syntax_faults)
        report.add(
            {.where = file.at(fault.span), .object = fault.object, .message = fault.message, .level = fault.level});
}

}  // namespace

extern const Rule rule{.level = Level::error, .check_file = check};

}  // namespace loadlint::checks::syntax_error
