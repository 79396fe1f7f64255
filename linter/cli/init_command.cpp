#include "cli/commands.h"
#include "source/errors.h"

namespace loadlint {

ExitStatus run(const InitCommand& /*command*/, Console& /*console*/) {
    throw UsageError("`init` is not built yet");
}

}  // namespace loadlint
