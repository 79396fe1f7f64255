#pragma once

#include <vector>

#include "model/load.h"
#include "model/project.h"

namespace loadlint {

/// What is known of the table that a load writes: the load's own copy, then the project's definition. That may know
/// more, but is left out if its columns show it to be another table of the same name.
std::vector<const Symbol*> definitions_of(const LoadTarget& target, const Project& project);

}  // namespace loadlint
