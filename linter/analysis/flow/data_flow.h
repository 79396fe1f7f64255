#pragma once

#include <set>
#include <unordered_map>
#include <vector>

#include "analysis/flow/control_flow.h"
#include "analysis/flow/definitions.h"

namespace loadlint {

/// What each node of a graph reads and writes, and which writes reach it.
/// `Unknown` statements write nothing here: see `Routine::has_unknown_statements`.
class DataFlow {
public:
    explicit DataFlow(const ControlFlow& flow);

    /// Everything that the node evaluates.
    Ingredients ingredients(NodeId node) const;
    /// The variables that it reads, each once.
    std::vector<const Variable*> reads(NodeId node) const;
    /// The entry writes every variable.
    List<Definition> writes(NodeId node) const {
        return List<Definition>(definitions_).subspan(first_[node], first_[node + 1] - first_[node]);
    }
    NodeId node_of(const Definition& definition) const {
        return definition.statement != nullptr ? flow_.node_of(*definition.statement) : ControlFlow::entry;
    }

    /// The definitions that `variable` may have its value from when `node` starts, in source order.
    std::vector<const Definition*> reaching(NodeId node, const Variable& variable) const;
    /// The statements whose stores one of `reads`, which are expressions that name a variable, may get.
    std::set<const Statement*> sources_of(const std::vector<const Expr*>& reads) const;

private:
    /// One bit for each of 64 definitions that lie side by side in `by_variable_`.
    using Bits = std::uint64_t;
    const std::vector<Bits>& solve(std::size_t group) const;

    const ControlFlow& flow_;
    /// By node; `first_` says where each node's start.
    std::vector<Definition> definitions_;
    std::vector<std::uint32_t> first_;
    /// By variable; `first_of_variable_` says where each variable's start.
    std::vector<const Definition*> by_variable_;
    std::vector<std::uint32_t> first_of_variable_;
    /// What reaches each node. A group is solved when it is first asked about.
    mutable std::unordered_map<std::size_t, std::vector<Bits>> groups_;
};

}  // namespace loadlint
