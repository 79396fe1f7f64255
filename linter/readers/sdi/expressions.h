#pragma once

#include "readers/sdi/flow_xml.h"

namespace loadlint::sdi {

/// Parses `code.text`, where `$$NAME$$` reads a variable. What does not parse becomes an opaque value.
void parse_code(Code& code, const FlowXml& xml, Routine& routine);

/// Parses all the SQL of `flow.ordered` and of the variables, and notes in the graph what it does to the columns.
void read_expressions(Flow& flow, const FlowXml& xml, Routine& routine);

/// The input column that a column in one of the node's expressions names, or null.
Attribute* input_named(const Expr& column, const Node& node);

/// Whether a join's or an aggregation's filter speaks of its output, and not of its inputs.
bool filters_output(const Node& node);

/// Whether an expression reads a variable or the clock.
bool changes_between_runs(const Expr* root);

}  // namespace loadlint::sdi
