#pragma once

#include <vector>

#include "analysis/flow/definitions.h"

namespace loadlint {

/// Where each variable of a routine is read and written, whatever the order of execution. Needs no graph.
class VariableUses {
public:
    explicit VariableUses(const Routine& routine);

    /// In source order. Arguments of calls are among them, and so are bare names in queries that may be columns.
    const std::vector<const Expr*>& reads(const Variable& variable) const { return reads_[variable.index]; }
    const std::vector<Definition>& writes(const Variable& variable) const { return writes_[variable.index]; }
    /// The one value that a local variable is ever given, or null.
    const Expr* only_value(const Variable& variable) const;

private:
    std::vector<std::vector<const Expr*>> reads_;
    std::vector<std::vector<Definition>> writes_;
};

}  // namespace loadlint
