#include "checks/rule.h"

namespace loadlint::checks::unreadable_file {

/// The engine reports it, when a reader throws `ReadError`.
extern const Rule rule{.level = Level::error};

}  // namespace loadlint::checks::unreadable_file
