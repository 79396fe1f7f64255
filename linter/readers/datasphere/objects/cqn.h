#pragma once

#include <string_view>

#include "readers/datasphere/objects/export_file.h"

/// The tree under a view's `query` is CQN, whose conditions and expressions are flat lists of SQL's tokens. So it is
/// spelt out as SQL, and the SQL reader makes the typed tree. `owner` is the view or flow that holds the query.
namespace loadlint::datasphere {

/// `definition`'s query as a view, after `link_tree`. It has unknown statements where the query has a form that is not
/// known.
Routine lower_query(const Json& definition, const Json& owner, Export& source);

/// A view that selects `columns` from `query`. The tables and views that the export holds are common table
/// expressions in it, so that it can be bound without the symbol index.
Routine lower_with_sources(const Json& query, List<std::string_view> columns, const Json& owner, Export& source);

/// Null if a view is not one query.
const Query* query_of(const Routine& view);

}  // namespace loadlint::datasphere
