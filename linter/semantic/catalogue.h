#pragma once

#include <vector>

#include "semantic/containers/containers.h"

namespace loadlint {

/// The tables and views of the project's catalogue downloads, with their keys.
std::vector<Symbol> catalogue_symbols(const Project& definitions, const Containers& containers);

}  // namespace loadlint
