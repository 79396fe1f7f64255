#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/symbol.h"

namespace loadlint {

/// A statement of a step adds or drops a column. A rename is two changes: the old name goes, then the new one comes.
struct ColumnChange {
    std::string column;
    Span span;
    bool is_there_afterwards = false;
    bool is_rename = false;
};

/// A statement that a step may not hold.
struct ForbiddenStatement {
    /// Its first words.
    std::string verb;
    Span span;
};

struct MigrationStep {
    std::int64_t number = 0;
    /// Its `==` line.
    Span span;
    std::vector<ColumnChange> changes;
    std::vector<ForbiddenStatement> forbidden;
    /// The first line that starts with `>>>>`, where CAP asks a person to decide. Empty if there is none.
    Span open_question;
    /// False if a statement does not parse, so that `changes` may be incomplete.
    bool is_understood = true;
    /// Its comments, in upper case.
    std::string remarks;
};

/// Fact: an `.hdbmigrationtable`.
struct MigrationTable {
    ObjectName name;
    /// Its `== version` line.
    Location where;
    std::int64_t version = 0;
    /// Of the definition. Empty if they are not known.
    std::vector<std::string> columns;
    /// By number.
    std::vector<MigrationStep> steps;
};

}  // namespace loadlint
