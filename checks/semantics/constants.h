#pragma once

#include <string_view>

#include "model/data_type.h"

namespace loadlint::checks {

/// Whether no format that a session can set makes a value of `type` from this string.
bool cannot_convert(std::string_view text, const DataType& type);

/// Whether a number, written without its sign, lies outside the range of `type`.
bool overflows(std::string_view digits, bool is_negative, const DataType& type);

}  // namespace loadlint::checks
