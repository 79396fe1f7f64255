#pragma once

#include "readers/datasphere/objects/query_tree.h"

namespace loadlint::datasphere {

/// What a view, or the view inside a transformation flow, is made of.
struct ViewCode {
    /// From `query`, which is what runs; without one, from the text.
    QueryOutline outline;
    /// The SQL or SQLScript text, if there is any.
    Routine* text = nullptr;
};

bool has_view_code(const Json& definition);
/// Also hands the text to the SQL reader, under the name of `owner`.
ViewCode read_view_code(const Json& view, const Json& owner, Export& source);

}  // namespace loadlint::datasphere
