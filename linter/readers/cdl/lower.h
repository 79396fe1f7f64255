#pragma once

#include <vector>

#include "readers/cdl/parse.h"

/// From a parse to the facts of model/cdl.
namespace loadlint::cdl {

/// `source` has its place and dialect.
void lower_source(const Parse& parse, Source& source);

/// Of an element, or of anything else that has a type and its properties among its children.
void lower_type(const Parse& parse, Syntax holder, Element& element);
std::vector<Element> lower_elements(const Parse& parse, Syntax list);

/// The branches of the query among the children of `holder`.
std::vector<Select> lower_query(const Parse& parse, Syntax holder);
/// One branch. An extension that adds items is read as one.
Select lower_select(const Parse& parse, Syntax node);

/// The paths in an association's condition.
std::vector<Mention> lower_mentions(const Parse& parse, Syntax condition);

Aliased lower_aliased(const Parse& parse, Syntax import);
/// The last step of `name`, which usually has only one. Empty for a node that is not there.
Name lower_name(const Parse& parse, Syntax name);

}  // namespace loadlint::cdl
