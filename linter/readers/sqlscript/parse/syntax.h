#pragma once

#include <span>

#include "readers/parsing/node_view.h"
#include "readers/sqlscript/parse/parser.h"
#include "readers/sqlscript/parse/tokens.h"

namespace loadlint::sqlscript {

/// A node of a parsed piece, with its tokens.
class Syntax : public NodeView<Syntax, Kind, Token> {
public:
    using NodeView::NodeView;

    /// Counted from the node's first token.
    const Token& token(std::size_t index = 0) const { return input_[node_->first + index]; }
    const Token& last_token() const { return input_[node_->end - 1]; }
    const Token& token_before() const { return input_[node_->first - 1]; }
    /// The one after a piece's last is its semicolon or the next piece's first.
    const Token& token_after() const { return input_[node_->end]; }
    std::span<const Token> tokens() const { return {input_ + node_->first, input_ + node_->end}; }
    Span span() const { return token().span.to(last_token().span); }

    /// The first token with this code that is the node's own and not a child's. Null if there is none.
    const Token* find(Tok code) const {
        Iterator next = begin();
        for (std::uint32_t at = node_->first; at < node_->end; ++at) {
            if (next != end() && next.node->first == at) {
                at = next.node->end - 1;
                ++next;
            } else if (input_[at].code == code) {
                return input_ + at;
            }
        }
        return nullptr;
    }
    bool has(Tok code) const { return find(code) != nullptr; }
};

}  // namespace loadlint::sqlscript
