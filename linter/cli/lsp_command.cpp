#include "cli/commands.h"
#include "source/errors.h"

namespace loadlint {

ExitStatus run(const LspCommand& /*command*/, Console& /*console*/) {
    throw UsageError("`lsp` is not built yet");
}

}  // namespace loadlint
