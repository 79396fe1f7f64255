#pragma once

#include "readers/dataservices/routine_builder.h"

namespace loadlint::dataservices {

/// Lowers the steps among the children of `parent`. Canvas objects and script statements are the same elements.
Statements read_steps(pugi::xml_node parent, const XmlDocument& document, RoutineBuilder& builder);

/// From an element's start tag to the last start tag inside it.
Span extent_of(pugi::xml_node element, const XmlDocument& document);

}  // namespace loadlint::dataservices
