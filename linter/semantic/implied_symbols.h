#pragma once

#include <vector>

#include "semantic/containers/containers.h"

namespace loadlint {

/// A symbol, and the container that it lies in. That is null for a loose one.
struct PlacedSymbol {
    Symbol symbol;
    const Container* container = nullptr;
};

/// The symbols that no file lists as they are, since they follow from several files. A model that was not read in full
/// opens its container.
std::vector<PlacedSymbol> implied_symbols(const Project& definitions, Containers& containers);

}  // namespace loadlint
