#pragma once

#include <string>
#include <vector>

#include "model/results.h"

namespace loadlint {

/// The files that were asked for and that hold something unread.
std::vector<FileId> unread_files(const Results& results);

/// Such as "flowgraph (3)", the commonest first. A file's kind is what stands before the colon in its reason.
std::vector<std::string> unread_by_kind(const Results& results);

}  // namespace loadlint
