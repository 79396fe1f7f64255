#pragma once

#include <vector>

#include "model/object_name.h"
#include "source/span.h"

namespace loadlint {

struct Reference {
    ObjectName name;
    Location where;
};

/// What a routine, load, view or task does to the rest of the landscape, directly.
struct Effects {
    std::vector<Reference> reads;
    std::vector<Reference> writes;
    /// The written tables that it empties or deletes from.
    std::vector<Reference> clears;
    std::vector<Reference> calls;
    /// It may read or write more than is listed: dynamic SQL, a statement that did not parse, an unknown operator.
    bool has_unknown_reads = false;
    bool has_unknown_writes = false;
};

}  // namespace loadlint
