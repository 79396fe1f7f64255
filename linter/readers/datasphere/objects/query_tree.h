#pragma once

#include <string_view>
#include <vector>

#include "readers/datasphere/objects/export_file.h"

/// Reads the tree under a view's `query`, which is CQN.
namespace loadlint::datasphere {

/// A table or view in a FROM clause.
struct QuerySource {
    /// As written.
    std::string_view name;
    Span span;
    bool is_in_union = false;
};

struct QueryOutline {
    std::vector<QuerySource> sources;
    /// A FROM clause has a form that is not known.
    bool has_unknown_sources = false;
    /// A WHERE clause depends on the clock or a parameter.
    bool has_moving_filter = false;
    /// A GROUP BY or an aggregate function.
    std::optional<Span> aggregation;
};

QueryOutline outline_of(const Json& query);

/// The string that names the object of a `{"ref": [...]}` in a FROM clause.
const Json& source_name(const Json& from);

/// Whether the name of a function, or SQL text, has one of the functions that read the clock.
bool mentions_clock(std::string_view text);

}  // namespace loadlint::datasphere
