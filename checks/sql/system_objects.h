#pragma once

#include <optional>
#include <string_view>

/// What HANA 2 has in the schema SYS and HANA Cloud lacks. Names are in upper case.
namespace loadlint::checks {

/// What to query in its place, which may be empty. Nothing if HANA Cloud has the view.
std::optional<std::string_view> removed_view(std::string_view name);
bool is_removed_column(std::string_view view, std::string_view column);
bool is_removed_procedure(std::string_view name);
/// Beyond those that the table of built-in functions puts in a group.
bool is_removed_function(std::string_view name);

}  // namespace loadlint::checks
