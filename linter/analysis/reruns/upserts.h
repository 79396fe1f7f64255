#pragma once

#include "model/effects.h"
#include "model/file_model.h"

namespace loadlint::reruns {

/// Fact: an `UPSERT ... SELECT` whose routine has not emptied the table itself.
struct UpsertFromQuery {
    Reference table;
    ObjectName routine;
    std::string title;
};

void collect_upserts(const FileModel& file, Facts& facts);

}  // namespace loadlint::reruns
