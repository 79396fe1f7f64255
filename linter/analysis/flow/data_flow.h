#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <optional>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "analysis/flow/control_flow.h"
#include "analysis/flow/definitions.h"
#include "analysis/graphs/dominators.h"

namespace loadlint {

/// One of the values that a variable has in turn, as in static single assignment.
struct Version {
    const Variable* variable = nullptr;
    NodeId node = 0;
    /// Null for a phi: paths with different versions meet at the start of `node`.
    const Definition* definition = nullptr;
};

using Versions = absl::InlinedVector<const Version*, 2>;

enum class FlowMode : std::uint8_t {
    /// For proving what cannot happen. `Unknown` statements write nothing: see `Routine::has_unknown_statements`.
    all_paths,
    /// For telling what a variable holds. A path ends with the action of a handler, or else most variables could hold
    /// any of their values anywhere. An `Unknown` statement gives every variable a `dynamic` definition, and a call
    /// gives every global an `entry`; these are shared, so they name no variable. Opening a cursor assigns its
    /// parameters.
    normal_paths,
};

/// How a search goes on from a version.
enum class Onward : std::uint8_t { deeper, no_deeper, stop };

/// What each node of a graph reads and writes, and which writes reach it. A variable's versions are worked out when it
/// is first asked about.
class DataFlow {
public:
    explicit DataFlow(const ControlFlow& flow, FlowMode mode = FlowMode::all_paths);

    const ControlFlow& control() const { return flow_; }

    /// Everything that the node evaluates.
    Ingredients ingredients(NodeId node) const;
    /// The entry writes every variable.
    List<Definition> writes(NodeId node) const {
        return List<Definition>(definitions_).subspan(first_[node], first_[node + 1] - first_[node]);
    }
    NodeId node_of(const Definition& definition) const {
        return definition.statement != nullptr ? flow_.node_of(*definition.statement) : ControlFlow::entry;
    }

    /// What the variable holds when `node` starts. Null if no path leads there.
    const Version* version_at(NodeId node, const Variable& variable) const;
    /// What an expression that names a variable gets. The query of a cursor is evaluated wherever the cursor is opened,
    /// and the head of a FOR loop only before the first pass.
    Versions versions_read_by(const Expr& read) const;
    /// The OPEN statements and FOR loops of the cursor that `statement` declares. Empty for any other statement.
    List<NodeId> openings_of(const Statement& statement) const;
    /// The versions that meet in this one, or that its definition may leave a part of.
    const Versions& earlier(const Version& version) const;

    /// Visits `starts`, which may be null, and the versions before them. True if `visit` stopped it.
    template <class Visit>
    bool search(const Versions& starts, const Visit& visit) const {
        std::unordered_set<const Version*> seen{nullptr};
        // The lists take turns, so that the long one of a handler does not hold up a search that soon stops.
        std::vector<List<const Version*>> lists{starts};
        for (std::size_t turn = 0; turn < lists.size(); ++turn) {
            const List<const Version*> list = lists[turn];
            if (list.size() > 1) lists.push_back(list.subspan(1));
            const Onward next = !list.empty() && seen.insert(list[0]).second ? visit(*list[0]) : Onward::no_deeper;
            if (next == Onward::stop) return true;
            if (next == Onward::deeper) lists.emplace_back(earlier(*list[0]));
        }
        return false;
    }

    template <class Visit>
    bool search(const Version* start, const Visit& visit) const {
        return search(Versions{start}, visit);
    }

    /// The definitions that `versions` may have their value from, in source order; or `most` of them.
    std::vector<const Definition*> definitions_of(const Versions& versions, std::size_t most = SIZE_MAX) const;
    /// The reaching definitions of an expression that names a variable; or `most` of them.
    std::vector<const Definition*> reaching(const Expr& read, std::size_t most = SIZE_MAX) const {
        return definitions_of(versions_read_by(read), most);
    }
    /// The statements whose stores one of `reads`, which are expressions that name a variable, may get.
    std::set<const Statement*> sources_of(const std::vector<const Expr*>& reads) const;

private:
    /// The versions of one variable.
    struct History {
        /// By the place of their point among the dominators. Those of one point are in source order.
        std::vector<Version> versions;
        /// Rising places among the dominators, each with the version that the variable holds from there to the next.
        std::vector<std::pair<std::uint32_t, const Version*>> changes;
    };

    void add_opening(const Statement& statement);
    void add_versions_at(Dominators::Vertex point, const Variable& variable, Versions& found) const;
    const Dominators& dominators() const;
    const History& history_of(const Variable& variable) const;
    std::vector<Version> versions_of(const Variable& variable) const;
    const Version* version_at_point(Dominators::Vertex point, const Variable& variable) const;

    const ControlFlow& flow_;
    FlowMode mode_;
    /// By node; `first_` says where each node's start.
    std::vector<Definition> definitions_;
    std::vector<std::uint32_t> first_;
    /// By `Variable::index`.
    std::vector<std::vector<const Definition*>> by_variable_;
    /// The shared definitions of `FlowMode::normal_paths`.
    std::vector<Definition> of_all_variables_;
    std::vector<Definition> of_all_globals_;
    /// By cursor: its OPEN statements and FOR loops.
    std::unordered_map<const Variable*, std::vector<NodeId>> openings_;

    mutable std::optional<Dominators> dominators_;
    mutable std::unordered_map<const Variable*, History> histories_;
    mutable std::unordered_map<const Version*, Versions> earlier_;
};

}  // namespace loadlint
