#pragma once

#include "model/file_model.h"
#include "source/embedded_text.h"

namespace loadlint::sqlscript {

/// A formula or condition in SQL that stands inside another format, with that file's positions. Its bare names are
/// columns. One that does not parse is read as by `quoted_names`, since tools fill in placeholders before HANA sees it.
const Expr* read_expression(const EmbeddedText& sql, FileModel& file);

/// For a formula in another language: an opaque value whose operands are the columns that stand in double quotes.
const Expr* quoted_names(const EmbeddedText& formula, FileModel& file);

}  // namespace loadlint::sqlscript
