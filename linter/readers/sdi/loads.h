#pragma once

#include "readers/sdi/graph.h"

namespace loadlint::sdi {

/// A table with the columns of a source's or a target's port.
Symbol table_of(const Node& node, const FileModel& file);

/// `flow` has been through `read_expressions`, and `name` has its namespace.
Load load_of(const Flow& flow, const ObjectName& name, const FileModel& file);

}  // namespace loadlint::sdi
