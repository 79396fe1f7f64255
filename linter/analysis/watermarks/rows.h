#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/syntax/expression.h"

/// One control table holds the watermarks of many loads, each in a row of its own.
namespace loadlint {

/// What picks a row: the strings that `condition`, which may be null, tests for equality. Empty if there are none, and
/// then any row may be meant.
std::string row_key_of(const Expr* condition);

/// Whether one row key has all the strings of the other.
bool may_be_same_row(std::string_view a, std::string_view b);

/// The row keys of the writes to one table, numbered from 0.
class RowIndex {
public:
    /// `key` must outlive the index.
    void add(std::string_view key);
    /// The numbers of those that `may_be_same_row`, in rising order.
    std::vector<std::uint32_t> matches(std::string_view key) const;

private:
    std::vector<std::string_view> keys_;
    /// By each string in them; those without any are under the empty one.
    std::unordered_map<std::string_view, std::vector<std::uint32_t>> by_string_;
};

}  // namespace loadlint
