#pragma once

#include <span>

#include "readers/sqlscript/parse/parser.h"

namespace loadlint::sqlscript {

/// A node of a parsed piece, with its tokens. Looking for a child that is not there gives a false one.
class Syntax {
public:
    Syntax() = default;
    Syntax(const Node* node, const Token* tokens) : node_(node), tokens_(tokens) {}

    explicit operator bool() const { return node_ != nullptr; }
    Kind kind() const { return node_ == nullptr ? Kind::none : node_->kind; }

    /// Counted from the node's first token.
    const Token& token(std::size_t index = 0) const { return tokens_[node_->first + index]; }
    const Token& last_token() const { return tokens_[node_->end - 1]; }
    const Token& token_before() const { return tokens_[node_->first - 1]; }
    /// The one after a piece's last is its semicolon or the next piece's first.
    const Token& token_after() const { return tokens_[node_->end]; }
    std::span<const Token> tokens() const { return {tokens_ + node_->first, tokens_ + node_->end}; }
    Span span() const { return token().span.to(last_token().span); }

    class Iterator {
    public:
        Iterator(const Node* node, const Token* tokens) : node_(node), tokens_(tokens) {}
        Syntax operator*() const { return {node_, tokens_}; }
        Iterator& operator++() {
            node_ += node_->size;
            return *this;
        }
        bool operator==(const Iterator& other) const { return node_ == other.node_; }

    private:
        const Node* node_;
        const Token* tokens_;
    };
    /// Its children. A false node has none.
    Iterator begin() const { return {node_ == nullptr ? nullptr : node_ + 1, tokens_}; }
    Iterator end() const { return {node_ == nullptr ? nullptr : node_ + node_->size, tokens_}; }

    Syntax child(std::size_t index = 0) const {
        for (const Syntax candidate : *this) {
            if (index-- == 0) return candidate;
        }
        return {};
    }
    Syntax child(Kind wanted) const {
        for (const Syntax candidate : *this) {
            if (candidate.kind() == wanted) return candidate;
        }
        return {};
    }
    std::size_t count() const {
        std::size_t total = 0;
        for (Iterator next = begin(); next != end(); ++next) ++total;
        return total;
    }
    std::size_t count(Kind wanted) const {
        std::size_t total = 0;
        for (const Syntax candidate : *this) total += candidate.kind() == wanted ? 1 : 0;
        return total;
    }

    /// The first token with this code that is the node's own and not a child's. Null if there is none.
    const Token* find(Tok code) const {
        Iterator next = begin();
        for (std::uint32_t at = node_->first; at < node_->end; ++at) {
            if (next != end() && (*next).node_->first == at) {
                at = (*next).node_->end - 1;
                ++next;
            } else if (tokens_[at].code == code) {
                return tokens_ + at;
            }
        }
        return nullptr;
    }
    bool has(Tok code) const { return find(code) != nullptr; }

private:
    const Node* node_ = nullptr;
    const Token* tokens_ = nullptr;
};

}  // namespace loadlint::sqlscript
