#pragma once

#include "readers/dataservices/routine_builder.h"
#include "readers/parsing/node_view.h"

namespace loadlint::dataservices {

enum class Kind : std::uint8_t {
    none,
#define NODE(kind) kind,
#include "grammars/dataservices/generated/node_kinds.def"
#undef NODE
};

using Syntax = TextNode<Kind>;

/// A script or one ATL object, parsed. `code` must outlive it.
class ParsedCode {
public:
    explicit ParsedCode(const EmbeddedText& code);

    /// An empty node if the code does not parse, or is nested too deeply.
    Syntax root() const { return nodes_.empty() ? Syntax{} : Syntax{nodes_.data(), code_.text.data()}; }
    /// Where in the code it stops making sense. Nothing if it is only too deep.
    std::optional<std::size_t> first_misfit() const;

    Span span_of(Syntax node) const { return code_.map.to_host(node.span()); }
    /// A string's content, without the backslashes before quotes and backslashes.
    EmbeddedText value_of(Syntax string) const;
    /// The statements among the children of `parent`.
    Statements statements(Syntax parent, RoutineBuilder& builder) const;

    const EmbeddedText& code() const { return code_; }

private:
    const EmbeddedText& code_;
    std::vector<Node> nodes_;
};

/// The parts of a dotted name, without their quotes. An owner that is left out is empty.
std::vector<std::string_view> parts_of(std::string_view name);

/// Null if the code is no expression.
const Expr* read_expression(const EmbeddedText& code, RoutineBuilder& builder);
/// One `Unknown` if the code is no script.
Statements read_script(const EmbeddedText& code, RoutineBuilder& builder);

}  // namespace loadlint::dataservices
