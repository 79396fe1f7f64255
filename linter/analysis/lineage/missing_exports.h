#pragma once

#include <span>
#include <string>

namespace loadlint {

struct ChainPlan;

/// The reason for "not checked" when these objects have no export.
std::string lack_of_exports(std::span<const std::string> names);

/// `doubt`, made to name every task of the chain that has no export, so that one round of exporting closes the gap.
std::string with_all_missing_exports(const ChainPlan& plan, const std::string& doubt);

}  // namespace loadlint
