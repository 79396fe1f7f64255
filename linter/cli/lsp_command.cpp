#include "cli/commands.h"
#include "lsp/server.h"

namespace loadlint {

/// The protocol asks for status 1 when `exit` comes without `shutdown`.
ExitStatus run(const LspCommand& /*command*/, Console& console) {
    return lsp::serve(console.in, console.out) ? ExitStatus::clean : ExitStatus::findings;
}

}  // namespace loadlint
