#pragma once

#include <cstdint>
#include <string>

#include "source/span.h"

namespace loadlint {

/// A kind of content that a reader may fail to understand, and that a rule may need.
enum class Input : std::uint8_t {
    none,
    /// The steps and scripts of a job, a work flow or a function of Data Services.
    job_code,
    /// The options of a Data Services data flow's targets.
    loader_options,
    datastore,
    /// The tables that a load writes.
    load_targets,
    /// Whether a load takes all rows or the changes.
    load_type,
    /// The columns that a node of a flow passes on.
    node_columns,
    /// An SQL expression in a flow.
    expression,
    partitions,
    python_script,
    /// A CDS view that has annotations for extraction.
    extraction_view,
};

/// A part of a file that its reader did not understand. Each rule that needs `input` reports it as not checked.
struct Gap {
    Input input = Input::none;
    Location where;
    std::string object;
    /// What is missing, and what to export to close the gap.
    std::string reason;
};

}  // namespace loadlint
