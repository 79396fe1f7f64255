#include "checks/rule.h"

namespace loadlint::checks::unused_suppression {

/// The engine reports it, once it has matched the suppressions with the findings of all other rules.
extern const Rule rule{.level = Level::note};

}  // namespace loadlint::checks::unused_suppression
