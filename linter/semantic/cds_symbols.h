#pragma once

#include <vector>

#include "semantic/implied_symbols.h"

namespace loadlint {

/// Adds what the CDS models make, and opens the container of each that was not read in full. `symbols` has all other
/// implied symbols, since some of these give way to them.
void add_cds_symbols(const Project& definitions, Containers& containers, std::vector<PlacedSymbol>& symbols);

}  // namespace loadlint
