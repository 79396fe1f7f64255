#pragma once

#include <span>
#include <string_view>

#include "model/syntax/expression.h"

namespace loadlint {

/// A function, package or view that other databases bring along and HANA does not.
struct ForeignName {
    /// A package or schema. Empty for a plain function.
    std::string_view owner;
    /// Empty for all that the owner has.
    std::string_view name;
    std::string_view help;
    std::string_view replacement = {};
};

std::span<const ForeignName> sql_server_functions();
std::span<const ForeignName> mysql_functions();

/// Of any database. Null for any other name.
const ForeignName* foreign_name(const Path& name);

}  // namespace loadlint
