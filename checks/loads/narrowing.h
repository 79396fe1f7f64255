#pragma once

#include <string>
#include <string_view>

#include "model/data_type.h"
#include "model/finding.h"

/// What narrows, and how that is said, in flows and in SQL alike.
namespace loadlint::checks::narrowing_mapping {

inline constexpr std::string_view no_value_fits = "no value fits";

/// Empty if every value fits, or if the types do not say.
std::string_view loss_between(const DataType& from, const DataType& to);

/// The finding, without its places, for a copy of `source` into `target` by `object`.
Finding narrowing(const std::string& object, std::string_view source, const DataType& from, const std::string& target,
                  const DataType& to);

}  // namespace loadlint::checks::narrowing_mapping
