#pragma once

#include "model/file_model.h"
#include "readers/cds/plain_text.h"
#include "readers/parsing/node_view.h"

namespace loadlint::cds {

enum class Kind : std::uint8_t {
    none,
#define NODE(kind) kind,
#include "grammars/cds/generated/node_kinds.def"
#undef NODE
};

using Syntax = TextNode<Kind>;

/// Empty if it does not parse.
std::vector<Node> parse_view(const PlainText& plain);

/// Where and why `plain`, which was made from `text`, does not parse.
SyntaxFault fault_in(const PlainText& plain, std::string_view text);

}  // namespace loadlint::cds
