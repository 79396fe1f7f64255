#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/workspace.h"
#include "model/results.h"

namespace loadlint {

/// The `BaselineEntry::context` of each of the findings that `indexes` names. Loads the texts of their files.
std::vector<std::string> contexts_of(std::span<const std::size_t> indexes, const Workspace& workspace,
                                     Results& results);

}  // namespace loadlint
