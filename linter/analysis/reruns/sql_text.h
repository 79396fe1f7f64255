#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "model/syntax/expression.h"

/// The SQL that a Data Services script puts together. It is in the dialect of any database, so it is not parsed.
namespace loadlint::reruns {

/// Text in upper case. Where a variable or another unknown value goes, it has a hole that names the variable.
using Pattern = std::string;

/// What variables are known to hold.
class TextValues {
public:
    Pattern of(const Expr& expr) const;
    /// With the holes filled that can be.
    Pattern filled(const Pattern& pattern) const;
    /// A conditional assignment keeps the old value as well, as a statement of its own.
    const Pattern& assign(const std::string& variable, const Pattern& value, bool is_conditional);

private:
    std::unordered_map<std::string, Pattern> values_;
};

bool has_hole(std::string_view pattern);

struct DeletedTable {
    /// Empty if it is not named, or not known.
    std::string owner;
    std::string name;
};

struct SqlCleanUp {
    /// By DELETE, TRUNCATE or DROP.
    std::vector<DeletedTable> tables;
    bool calls_procedure = false;
    /// The statement, or the table that it deletes from, is a hole.
    bool is_obscure = false;
};

SqlCleanUp clean_up_in(const Pattern& sql);

}  // namespace loadlint::reruns
