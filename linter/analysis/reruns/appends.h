#pragma once

#include <string>

#include "model/effects.h"
#include "model/file_model.h"

namespace loadlint::reruns {

/// Fact: an `INSERT ... SELECT` that, as far as its own routine shows, adds the same rows on every run.
struct AppendFromQuery {
    Reference table;
    /// The name is empty for a script or an anonymous block.
    ObjectName routine;
    std::string title;
    /// It stores a clock, a parameter or a new key with the rows, so each run may be meant to add a set of its own.
    bool marks_its_rows = false;
};

void collect_appends(const FileModel& file, Facts& facts);

}  // namespace loadlint::reruns
