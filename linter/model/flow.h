#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/data_type.h"
#include "source/span.h"

/// What a flowgraph or replication task says beyond its `Load` and its `Routine`.
namespace loadlint {

/// Fact: something that keeps a flow from being built.
struct FlowDefect {
    std::string flow;
    Location where;
    /// Follows the flow's name in a message.
    std::string problem;
    std::string help;
};

struct RangeEnd {
    /// A literal, without quotes.
    std::string value;
    bool is_included = false;
};

/// The values that one partition takes. An end that is absent is open.
struct PartitionRange {
    std::optional<RangeEnd> low;
    std::optional<RangeEnd> high;
};

/// Fact: how a flow divides the rows that it reads.
struct Partitioning {
    std::string flow;
    Location where;
    std::string column;
    DataType type;
    std::vector<PartitionRange> ranges;
    /// Each range is one value of a list.
    bool is_list = false;
};

}  // namespace loadlint
