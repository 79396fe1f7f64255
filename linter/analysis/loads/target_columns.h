#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/load.h"
#include "model/project.h"

namespace loadlint {

/// A table's columns by name. Asking in their order, as loads mostly do, needs no index.
class ColumnFinder {
public:
    explicit ColumnFinder(const Symbol& table) : table_(table) {}

    const Column* find(std::string_view name);

private:
    const Symbol& table_;
    std::size_t next_ = 0;
    std::unordered_map<std::string_view, const Column*> index_;
};

/// What is known of the table that a load writes: the load's own copy, then the project's definition. That may know
/// more, but is left out if its columns show it to be another table of the same name.
std::vector<const Symbol*> definitions_of(const LoadTarget& target, const Project& project);

}  // namespace loadlint
