#pragma once

#include <span>
#include <vector>

#include "source/span.h"

namespace loadlint::dataservices {

/// Cuts an ATL file before each `CREATE` of an object, so that a broken object does not hide the others.
/// The first part is what stands before the first object.
/// Outside strings, it turns no-break spaces and the byte-order marks of appended files into blanks.
std::vector<Span> cut_into_objects(std::span<char> text);

}  // namespace loadlint::dataservices
