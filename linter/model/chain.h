#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/effects.h"
#include "model/object_name.h"
#include "source/span.h"

namespace loadlint {

/// What starting an object does, in terms that hold for every product.
enum class TaskKind : std::uint8_t {
    /// It may read and write anything.
    unknown,
    /// Runs a flow or a DTP.
    load,
    /// Stores the rows of a view or a remote table under the object's own name.
    snapshot,
    /// Runs another chain and waits for it.
    chain,
    /// Makes loaded data visible.
    activation,
    /// Deletes the object's rows.
    clear,
    /// Runs a procedure or a program.
    routine,
    /// Changes no current row: purging logs or records that are already deleted.
    housekeeping,
};

/// What a chain step, a schedule or a logged run starts.
struct Task {
    TaskKind kind = TaskKind::unknown;
    /// The product's own words, in upper case: "VIEWS" and "PERSIST", or "DTP_LOAD" and nothing.
    std::string type;
    /// Tells apart several things that can be done to one object. Empty fits any.
    std::string activity;
};

/// Fact: an object that a task can start and that is no chain, table or routine, such as a flow.
struct Runnable {
    ObjectName name;
    Location where;
    Task task;
};

enum class NodeKind : std::uint8_t {
    start,
    task,
    /// Fires once, when all its inputs have: BW's AND.
    all_of,
    /// Fires once, on the first input: BW's EXOR.
    first_of,
    /// Fires again for every input: BW's OR.
    each_of,
    /// Takes one of its branches.
    decision,
    /// A node that the reader does not know. Paths lead through it, but it may not wait for all its inputs.
    opaque,
};

struct ChainNode {
    NodeKind kind = NodeKind::opaque;
    /// As the file spells it, for messages. A damaged chain can repeat one.
    std::string id;
    Span span;
    /// For a node that is no task, only `type` is set.
    Task task;
    /// The flow, view, DTP, sub-chain or variant. The name is empty if the node has none.
    ObjectName object;
    /// Of an activation: the stores that the export names, and whether there may be others.
    std::vector<Reference> activated;
    bool activates_more = false;
    /// A failure here leaves the chain green. The edges still see it.
    bool ignores_failure = false;
    /// Does nothing and counts as a success.
    bool is_skipped = false;

    bool does_work() const { return kind == NodeKind::task && !is_skipped; }
};

/// A task that names no space runs in that of its chain.
inline ObjectName owned(ObjectName name, const std::string& owner) {
    if (name.owner.empty()) name.owner = owner;
    return name;
}

/// On which outcome of its first node an edge is taken.
enum class EdgeCondition : std::uint8_t { always, on_success, on_failure, unknown };

/// A place in `Chain::nodes`.
using NodeIndex = std::uint32_t;

/// Readers join a success and a failure edge between the same two nodes into one that is always taken.
struct ChainEdge {
    NodeIndex from = 0;
    NodeIndex to = 0;
    EdgeCondition condition = EdgeCondition::unknown;
    /// Of a decision: edges with different branches exclude each other.
    std::string branch;
    Span span;
};

/// A link with an end that is no node of the chain.
struct DanglingLink {
    Span span;
    /// The missing node, as the file spells it.
    std::string missing_id;
    /// The ends that do exist.
    std::optional<NodeIndex> from;
    std::optional<NodeIndex> to;
};

/// How a product runs its chains.
struct ChainBehaviour {
    /// `ChainNode::id` is meant to be unique. Otherwise it is only a label.
    bool has_node_ids = true;
    /// Each load is kept as a request of its own, which later steps see only if it has succeeded.
    bool loads_by_request = false;
    /// Chains that run each other are known to fail. Otherwise the product's manual does not say.
    bool refuses_recursion = false;
};

/// Fact: a task chain or a process chain as written, so it may have cycles, loose nodes, and no start or several.
struct Chain {
    ObjectName name;
    Location where;
    std::vector<ChainNode> nodes;
    /// Both ends of each are in `nodes`.
    std::vector<ChainEdge> edges;
    std::vector<DanglingLink> dangling_links;
    /// False when the export names the chain but lacks its steps. That is not an empty chain.
    bool has_topology = true;
    ChainBehaviour behaviour;
};

}  // namespace loadlint
