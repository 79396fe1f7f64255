#pragma once

#include <vector>

#include "ide/names/named_file.h"

namespace loadlint::ide {

/// Where the name at `offset` is defined: several places for copies that differ, and for the sides of a UNION.
std::vector<Location> definitions_at(const NamedFile& file, std::uint32_t offset);

/// Every place in the project that names the same thing, in order. A column is followed through `*` and through the
/// views that pass it on under its name.
std::vector<Location> references_at(const NamedFile& file, std::uint32_t offset, bool with_definitions);

}  // namespace loadlint::ide
