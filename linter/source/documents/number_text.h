#pragma once

#include <optional>
#include <string_view>

namespace loadlint {

/// What a number means in each of the two conventions. They differ only for a spelling such as 3.277, and one is
/// missing for a spelling such as 3.25. Both are missing if the text is no number.
struct NumberReadings {
    std::optional<double> decimal_point;
    std::optional<double> decimal_comma;
};

/// Thousands may also be set off by spaces or apostrophes, and the minus sign may follow the digits, as in SAP lists.
NumberReadings read_number(std::string_view text);

}  // namespace loadlint
