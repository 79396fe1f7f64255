#pragma once

#include "model/file_model.h"
#include "source/embedded_text.h"

namespace loadlint::sqlscript {

/// Reads SQL into `file.routines`. `outermost` takes the statements that stand in no routine of their own, and is
/// added last; the others inherit its language and target. `text` must live as long as the file's arena.
const Routine& read_sql_text(std::string_view text, const HostMap& map, Routine outermost, FileModel& file);

/// Parses one expression or query, in which bare names are columns, for a reader that builds `routine` itself. Null if
/// the text is blank, or does not parse, which adds to `file.syntax_faults`.
const Expr* read_sql_value(std::string_view text, const HostMap& map, Routine& routine, FileModel& file);

}  // namespace loadlint::sqlscript
