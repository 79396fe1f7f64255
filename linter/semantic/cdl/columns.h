#pragma once

#include <string>
#include <vector>

#include "semantic/cdl/resolver.h"

namespace loadlint::cdl {

/// Turns elements into columns: one for each leaf of a structure, and for each foreign key of an association.
class Flattener {
public:
    /// A table lacks the elements that are calculated when they are read.
    Flattener(Resolver& resolver, bool is_table) : resolver_(resolver), is_table_(is_table) {}

    /// `prefix` is as in `Use::Need`.
    void add(const Member& member, const std::string& prefix = {});

    /// Each has its `file`.
    std::vector<Column> columns;
    std::vector<BorrowedColumns> borrowed;
    bool is_complete = true;

private:
    /// `column` has the name, place and traits of what led to `member`.
    void flatten(const Member& member, Column column, bool is_foreign_key);
    void add_foreign_keys(const Member& association, const Column& column);
    Column below(const Column& column, std::string_view name) const;

    Resolver& resolver_;
    bool is_table_;
    /// The structures and targets on the way to the member at hand.
    std::vector<const Artifact*> open_;
    std::size_t steps_ = 0;
};

/// As the database has it: CAP folds names to upper case and has no dots in them.
std::string database_name(std::string name, const Names& names);

}  // namespace loadlint::cdl
