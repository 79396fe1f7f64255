#pragma once

#include <vector>

#include "analysis/taint/text_flow.h"
#include "model/file_model.h"

namespace loadlint {

/// A parameter whose text becomes part of a dynamic statement, or may do so through a function.
struct Leak {
    /// Where it is declared; for one that is declared in another file, where it is first used.
    Identifier parameter;
    /// False if its type is in the ABAP dictionary, or its declaration out of sight.
    bool is_known_text = true;
    /// Its bit in the statement's `text` and `calls`.
    SourceSet source = 0;
};

struct TaintedStatement {
    const Statement* statement = nullptr;
    std::vector<Leak> leaks;
    SqlFragment::Reading text;
    /// Those whose results may reach `text`.
    std::vector<TextCall> calls;
};

/// Follows string parameters through assignments, concatenation and string functions into EXEC and EXECUTE IMMEDIATE.
std::vector<TaintedStatement> find_tainted_statements(const Routine& routine, FileId file);

/// Collector: the `TextFunction`s.
void collect_text_functions(const FileModel& file, Facts& facts);

}  // namespace loadlint
