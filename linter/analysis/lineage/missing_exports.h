#pragma once

#include <span>
#include <string>

namespace loadlint {

struct Chain;
struct Footprint;

/// The reason for "not checked" when these objects have no export.
std::string lack_of_exports(std::span<const std::string> names);

/// `doubt`, made to name every task of the chain that has no export, so that one round of exporting closes the gap.
/// `tasks` is by node, and null for one that does no work.
std::string with_all_missing_exports(const Chain& chain, std::span<const Footprint* const> tasks,
                                     const std::string& doubt);

}  // namespace loadlint
