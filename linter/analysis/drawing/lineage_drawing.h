#pragma once

#include <optional>
#include <string_view>

#include "analysis/drawing/finding_marks.h"

namespace loadlint {

/// Tables and views, and the loads and procedures between them. Copies of an object are one node.
/// Needs the collector `collect_summaries`.
Drawing draw_lineage(const Project& project, const FindingMarks& marks);

/// The part of a lineage that leads to or from the nodes called `object` or OWNER.`object`. Nothing if there are none.
std::optional<Drawing> lineage_around(const Drawing& lineage, std::string_view object);

}  // namespace loadlint
