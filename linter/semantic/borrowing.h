#pragma once

#include <functional>
#include <vector>

#include "semantic/symbol_index.h"

namespace loadlint {

using ResolveSource = std::function<Resolution(const Symbol& user, const ObjectName& name)>;

/// Gives each view the columns and types that it takes from other objects, and each table parameter the columns of its
/// type. Sources are filled in before their users, to any depth. A view in a cycle is left incomplete.
void fill_borrowed_columns(std::vector<Symbol>& symbols, const ResolveSource& resolve);

}  // namespace loadlint
