#pragma once

#include "model/cds.h"
#include "readers/cds/parser.h"

namespace loadlint::cds {

/// The annotations of a view's header, under a root without a name. Throws `ReadError` past `limits::nesting`.
Annotation header_annotations(Syntax view);

}  // namespace loadlint::cds
