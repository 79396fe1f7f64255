#pragma once

#include <vector>

#include "analysis/catalogue/column_uses.h"
#include "model/syntax/routine.h"

namespace loadlint {

/// A table by its name in the code.
struct NamedTable {
    const Path* name = nullptr;
    bool may_be_type = false;

    friend bool operator==(const NamedTable&, const NamedTable&) = default;
};

/// Numbers the names and tables of a file's column uses, and adds a fact whenever the numbers run out.
class ColumnUsesWriter {
public:
    ColumnUsesWriter(FileId file, Facts& facts) : file_(file), facts_(facts) {}

    /// `statement` may be null.
    void add(const Identifier& column, List<NamedTable> tables, const Routine& routine, const Statement* statement);
    void flush();

private:
    using Index = ColumnUses::Index;

    Index number_of(std::string_view name);
    Index number_of(List<NamedTable> tables);

    FileId file_;
    Facts& facts_;
    ColumnUses uses_;
    /// Open addressing; a slot holds a name's number plus one.
    std::vector<Index> slots_;
    const Routine* routine_ = nullptr;
    const Statement* statement_ = nullptr;
    /// Where the statement's part of `uses_.uses` and of `uses_.tables` starts; `named_` runs beside the latter.
    std::size_t first_use_ = 0;
    std::size_t first_table_ = 0;
    std::vector<NamedTable> named_;
};

}  // namespace loadlint
