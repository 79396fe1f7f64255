#pragma once

#include "semantic/containers/containers.h"

namespace loadlint {

/// Opens each container that may have more sources than the project shows: in files that were not understood, that git
/// ignores or that are excluded, or in an npm package.
void open_incomplete_containers(const Project& definitions, Containers& containers);

}  // namespace loadlint
