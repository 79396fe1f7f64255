#pragma once

#include "model/cdl/source.h"

namespace loadlint::cdl {

/// What `@sap/cds/common` adds to a database. The package is not in a repository, so it is built in.
const Source& common_model();

}  // namespace loadlint::cdl
