#pragma once

#include "model/effects.h"
#include "model/functions/functions.h"
#include "model/syntax/routine.h"

namespace loadlint {

/// What an `ExprKind::call` calls.
BuiltIn built_in(const Expr& call, Language language);

/// Whether a call inside an expression can assign its arguments and change other things. In SQL it cannot.
inline bool has_acting_functions(const Routine& routine) {
    return routine.language == Language::data_services || routine.language == Language::abap;
}

/// `::ROWCOUNT`, and not that of a cursor.
inline bool is_row_count(const Expr& expr) {
    return expr.kind == ExprKind::system_value && expr.operands.empty() && expr.text == "ROWCOUNT";
}

/// Whether the text of dynamic SQL, which may be null or a concatenation, visibly starts with `word`.
bool starts_with_word(const Expr* text, std::string_view word);

/// Whether dynamic SQL is known to change nothing.
bool only_reads(const DynamicSql& statement);

/// What this one node, without its operands, brings to a value. A clock that is compared with a column only picks
/// rows, and brings nothing.
Influences influences_of(const Expr& expr, Language language);

}  // namespace loadlint
