#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "readers/cdl/annotations.h"
#include "readers/cdl/tokens.h"
#include "readers/parsing/node_view.h"

namespace loadlint::cdl {

/// Both grammars have the same nodes.
enum class Kind : std::uint8_t {
    none,
#define NODE(kind) kind,
#include "grammars/cap_cds/generated/node_kinds.def"
#undef NODE
};

class Syntax : public NodeView<Syntax, Kind, char16_t> {
public:
    using NodeView::NodeView;

    /// In tokens.
    std::uint32_t first() const { return node_->first; }
    std::uint32_t past() const { return node_->end; }
    /// The symbol of its token at `index`, or of one that follows it.
    char16_t symbol(std::uint32_t index = 0) const { return input_[first() + index]; }
};

/// One file's text, parsed.
class Parse {
public:
    /// Throws `ReadError` if the text is past a limit.
    Parse(std::string_view source, Dialect dialect);

    /// Only without a `fault`.
    Syntax root() const { return {nodes_.empty() ? nullptr : nodes_.data(), tokens.symbols.data()}; }

    Span span_of(std::uint32_t token) const;
    Span span_of(Syntax node) const { return span_of(node.first()).to(span_of(node.past() - 1)); }
    std::string_view text_of(std::uint32_t token) const { return span_of(token).in(text); }
    /// Of the dotted name or the string at `token`.
    Steps steps_of(std::uint32_t token) const;
    /// Empty for a node that is not there.
    Steps steps_of(Syntax name) const { return name ? steps_of(name.first()) : Steps{}; }
    /// From the annotations that stand before any of the tokens from `first` to `last`.
    Marks marks_before(std::uint32_t first, std::uint32_t last) const;

    std::string_view text;
    bool is_cap;
    Lexemes lexemes;
    Annotations annotations;
    Tokens tokens;
    /// Its level is below error where the text may be valid CDS that the grammar does not cover.
    std::optional<SyntaxFault> fault;

private:
    SyntaxFault diagnose(const Grammar& grammar) const;

    std::vector<Node> nodes_;
};

}  // namespace loadlint::cdl
