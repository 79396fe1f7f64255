#include "cli/commands.h"
#include "source/errors.h"

namespace loadlint {

ExitStatus run(const GraphCommand& /*command*/, Console& /*console*/) {
    throw UsageError("`graph` is not built yet");
}

}  // namespace loadlint
