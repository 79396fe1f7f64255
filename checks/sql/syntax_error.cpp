#include "checks/rule.h"
#include "model/file_model.h"
#include "source/input_limits.h"

namespace loadlint::checks::syntax_error {
namespace {

void check(const FileModel& file, Report& report) {
    const std::size_t shown = std::min(file.syntax_faults.size(), limits::syntax_errors_per_file);
    for (const SyntaxFault& fault : List<SyntaxFault>(file.syntax_faults).first(shown)) {
        const bool hides_more = &fault == &file.syntax_faults[shown - 1] && shown < file.syntax_faults.size();
        report.add({
            .where = file.at(fault.span),
            .object = fault.object,
            .message = fault.message,
            .help = hides_more ? "more syntax errors follow; if this is another dialect, add the file to `exclude` in "
                                 "loadlint.toml"
                               : "",
        });
    }
}

}  // namespace

extern const Rule rule{.level = Level::error, .check_file = check};

}  // namespace loadlint::checks::syntax_error
