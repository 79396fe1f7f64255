#pragma once

#include <vector>

#include "model/syntax/routine.h"

namespace loadlint {

/// A parameter whose text becomes part of a dynamic statement.
struct Leak {
    /// Where it is declared; for one that is declared in another file, where it is first used.
    Identifier parameter;
    /// False if its type is in the ABAP dictionary, or its declaration out of sight.
    bool is_known_text = true;
    /// It passes an escaping function, but outside the quotes that the function is for.
    bool is_escaped_in_vain = false;
};

struct TaintedStatement {
    const Statement* statement = nullptr;
    std::vector<Leak> leaks;
};

/// Follows string parameters through assignments, concatenation and string functions into EXEC and EXECUTE IMMEDIATE.
std::vector<TaintedStatement> find_tainted_statements(const Routine& routine);

}  // namespace loadlint
