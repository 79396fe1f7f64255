#pragma once

#include "model/file_model.h"
#include "source/embedded_text.h"

namespace loadlint::sqlscript {

/// What holds a piece of Datasphere SQL.
struct SqlOwner {
    ObjectName name;
    Span name_span;
    /// `view` for a SELECT; `table_function` for a SQLScript body, with or without BEGIN and END.
    RoutineKind kind = RoutineKind::view;
};

/// Parses SQL that stands inside an export, and adds it to `file.routines`, bound and with the export's positions.
/// What does not parse goes to `file.syntax_faults`.
const Routine& read_embedded_sql(const EmbeddedText& sql, const SqlOwner& owner, FileModel& file);

}  // namespace loadlint::sqlscript
