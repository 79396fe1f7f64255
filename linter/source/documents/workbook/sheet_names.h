#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace loadlint {

/// In a workbook's text, stands before the name of a table that a sheet is named after and does not hold. XML cannot
/// hold it, so no cell does.
inline constexpr char unusable_sheet_mark = '\x1E';

/// The name on each sheet's tab, in the order in which `sheets_as_text` looks at the sheets. Throws `ReadError`.
std::vector<std::string> sheet_names(std::string_view bytes);

}  // namespace loadlint
