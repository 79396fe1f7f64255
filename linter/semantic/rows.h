#pragma once

#include "semantic/bindings.h"

namespace loadlint {

inline const Relation& result_of(const QueryTerm& term) {
    return term.select != nullptr ? *term.select->result : *term.nested->result;
}

/// The columns of a query or a table variable that stands as a value, as after RETURN. Null for anything else.
const Relation* rows_of(const Expr& value, const Routine& routine);

/// The column that `write` fills under `name` or, if that is empty, by `position`. Null if that is not certain.
const Field* written_field(const Write& write, std::string_view name, std::size_t position);

}  // namespace loadlint
