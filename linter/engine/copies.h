#pragma once

#include <vector>

#include "engine/workspace.h"
#include "model/results.h"

namespace loadlint {

/// The message of a related place that is the same fault in an equal copy.
inline constexpr std::string_view copy_label = "also in this copy";

/// Equal copies are one object and give one finding; the other copies become its related places.
/// `findings` is sorted by place.
void merge_copies(std::vector<Finding>& findings, const Workspace& workspace);
void merge_copies(std::vector<SuppressedFinding>& suppressed, const Workspace& workspace);

/// All that a fingerprint is made of but the count among equals. Baselines store fingerprints, so neither may change.
std::string identity_of(const Finding& finding, const Workspace& workspace);
Fingerprint fingerprint_of(std::string_view identity, std::size_t count);

/// The findings are sorted by place. Suppressed ones are counted last, so that adding one renames no other.
void assign_fingerprints(Results& results, const Workspace& workspace);

}  // namespace loadlint
