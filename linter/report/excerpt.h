#pragma once

#include <string>

#include "model/results.h"

namespace loadlint {

/// The first line of a place, clipped around it and made printable.
struct Excerpt {
    std::string before;
    std::string marked;
    std::string after;

    bool empty() const { return before.empty() && marked.empty() && after.empty(); }
};

Excerpt excerpt_of(const Results& results, Location where);

}  // namespace loadlint
