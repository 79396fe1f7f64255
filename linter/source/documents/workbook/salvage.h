#pragma once

#include <string>
#include <string_view>

namespace loadlint {

/// The first texts that can still be got out of a damaged workbook, as one CSV line for each of its parts. A table's
/// column names are among them, so this can tell what the workbook held.
std::string salvage_first_texts(std::string_view bytes);

}  // namespace loadlint
