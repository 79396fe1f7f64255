#include "analysis/flow/data_flow.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace loadlint {
namespace {

constexpr std::size_t group_size = 64;

}  // namespace

DataFlow::DataFlow(const ControlFlow& flow) : flow_(flow) {
    const Routine& routine = flow.routine();
    for (NodeId node = 0; node < flow.size(); ++node) {
        first_.push_back(static_cast<std::uint32_t>(definitions_.size()));
        if (node == ControlFlow::entry) {
            for (const Variable* variable : routine.variables) definitions_.push_back({variable});
        } else if (flow[node].statement != nullptr && flow.node_of(*flow[node].statement) == node) {
            add_definitions(*flow[node].statement, routine, definitions_);
        }
    }
    first_.push_back(static_cast<std::uint32_t>(definitions_.size()));

    first_of_variable_.resize(routine.variables.size() + 1);
    for (const Definition& definition : definitions_) {
        by_variable_.push_back(&definition);
        ++first_of_variable_[definition.variable->index + 1];
    }
    std::partial_sum(first_of_variable_.begin(), first_of_variable_.end(), first_of_variable_.begin());
    std::ranges::stable_sort(by_variable_, {},
                             [](const Definition* definition) { return definition->variable->index; });
}

Ingredients DataFlow::ingredients(NodeId node) const {
    const FlowNode& at = flow_[node];
    Ingredients found;
    if (at.kind == FlowNodeKind::statement) found.add(*at.statement, flow_.routine());
    if (at.kind == FlowNodeKind::test) found.add(at.condition);
    if (at.kind == FlowNodeKind::loop_head) found.add(*at.statement->as<Loop>());
    return found;
}

std::vector<const Variable*> DataFlow::reads(NodeId node) const {
    std::vector<const Variable*> variables;
    for (const Expr* expr : ingredients(node).expressions) {
        if (expr->variable != nullptr) variables.push_back(expr->variable);
    }
    std::ranges::sort(variables, {}, &Variable::index);
    variables.erase(std::unique(variables.begin(), variables.end()), variables.end());
    return variables;
}

std::vector<const Definition*> DataFlow::reaching(NodeId node, const Variable& variable) const {
    std::vector<const Definition*> found;
    const std::size_t end = first_of_variable_[variable.index + 1];
    for (std::size_t at = first_of_variable_[variable.index]; at < end;) {
        const Bits bits = solve(at / group_size)[node];
        const std::size_t group_end = std::min(end, (at / group_size + 1) * group_size);
        for (; bits != 0 && at < group_end; ++at) {
            if ((bits >> (at % group_size) & 1U) != 0) found.push_back(by_variable_[at]);
        }
        at = group_end;
    }
    return found;
}

std::set<const Statement*> DataFlow::sources_of(const std::vector<const Expr*>& reads) const {
    std::set<const Statement*> statements;
    std::vector<Bits> met(by_variable_.size() / group_size + 1);
    for (const Expr* read : reads) {
        const NodeId node = flow_.node_of(*read);
        const std::size_t end = first_of_variable_[read->variable->index + 1];
        for (std::size_t at = first_of_variable_[read->variable->index]; at < end;) {
            const std::size_t group = at / group_size;
            const Bits fresh = solve(group)[node] & ~met[group];
            const std::size_t group_end = std::min(end, (group + 1) * group_size);
            for (; fresh != 0 && at < group_end; ++at) {
                const Bits bit = fresh & (Bits{1} << (at % group_size));
                if (bit != 0) statements.insert(by_variable_[at]->statement);
                met[group] |= bit;
            }
            at = group_end;
        }
    }
    return statements;
}

const std::vector<DataFlow::Bits>& DataFlow::solve(std::size_t group) const {
    std::vector<Bits>& before = groups_[group];
    if (!before.empty()) return before;
    before.resize(flow_.size());

    std::vector<Bits> made(flow_.size());
    std::vector<Bits> of_variable(first_of_variable_.size());
    for (std::size_t at = group * group_size; at < std::min(by_variable_.size(), (group + 1) * group_size); ++at) {
        const Bits bit = Bits{1} << (at % group_size);
        made[node_of(*by_variable_[at])] |= bit;
        of_variable[by_variable_[at]->variable->index] |= bit;
    }

    // Sweeps in source order, which is nearly the order of execution: about one for each level of handlers. A loop
    // settles before the sweep goes on, or a row of loops would take one sweep each.
    std::vector<bool> is_reached(flow_.size());
    std::vector<bool> is_pending(flow_.size());
    is_pending[ControlFlow::entry] = true;
    for (NodeId next = ControlFlow::entry, left = 1; left > 0;) {
        const NodeId node = std::exchange(next, (next + 1) % flow_.size());
        if (!is_pending[node]) continue;
        is_pending[node] = false;
        --left;
        Bits after = before[node];
        for (const Definition& definition : writes(node)) {
            if (definition.overwrites()) after &= ~of_variable[definition.variable->index];
        }
        after |= made[node];
        for (const FlowEdge& edge : flow_[node].successors) {
            Bits passed = edge.kind == EdgeKind::failure ? before[node] : after;
            // A FOR loop may not run at all.
            if (edge.kind == EdgeKind::when_false) passed |= before[node];
            if (is_reached[edge.node] && (passed & ~before[edge.node]) == 0) continue;
            is_reached[edge.node] = true;
            before[edge.node] |= passed;
            left += is_pending[edge.node] ? 0 : 1;
            is_pending[edge.node] = true;
            if (edge.node <= node && flow_[edge.node].kind == FlowNodeKind::loop_head) next = edge.node;
        }
    }
    return before;
}

}  // namespace loadlint
