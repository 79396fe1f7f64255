#pragma once

#include <string_view>
#include <vector>

#include "source/span.h"

namespace loadlint::dataservices {

/// Cuts an ATL file before each `CREATE` of an object, so that a broken object does not hide the others.
/// The first part is what stands before the first object.
std::vector<Span> cut_into_objects(std::string_view text);

}  // namespace loadlint::dataservices
