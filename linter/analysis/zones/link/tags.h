#pragma once

#include <unordered_map>

#include "analysis/zones/link/graph.h"
#include "source/arena.h"

namespace loadlint::zones {

/// The zone of a value, and how it came by it.
struct Tag {
    const Zone* zone = nullptr;
    /// The source or the declared slot.
    const Vertex* origin = nullptr;
    /// The last write or argument on the way, and the slot that it filled.
    const Input* store = nullptr;
    const Slot* slot = nullptr;
    /// It has lain in a table.
    bool is_stored = false;
    /// Seconds that were added by hand and could be a zone's offset.
    std::int32_t shift = 0;
    /// The shift looks more like a time limit or an overlap.
    bool is_margin = false;
};

/// Carries zones along the graph. A value has a zone if all that it can be has that zone; a table's column needs only
/// one such writer, and none in another zone.
class Tags {
public:
    /// Of the project's `suspect_flows`.
    explicit Tags(const Project& project);
    Tags(const Project& project, std::vector<Flows> flows);

    const Graph& graph() const { return graph_; }
    /// Null if unknown, or if the paths to it disagree.
    const Tag* of(VertexId vertex) const {
        const State& state = states_[vertex];
        return state.tag.zone == nullptr || state.is_mixed || state.is_unknown ? nullptr : &state.tag;
    }

    /// What callers pass for a parameter's slot: the first argument in each zone.
    List<Tag> of_arguments(VertexId parameter) const;

private:
    struct State {
        Tag tag;
        bool is_mixed = false;
        bool is_unknown = false;
    };
    struct Edge {
        VertexId to = 0;
        const Input* input = nullptr;
    };

    void spread_zones();
    bool absorb(const Edge& edge);
    void spread_unknowns();
    void note_arguments(const Slot& parameter);

    Graph graph_;
    std::vector<State> states_;
    /// By the vertex that they leave.
    std::vector<std::vector<Edge>> edges_;
    std::unordered_map<VertexId, std::vector<Tag>> arguments_;
};

}  // namespace loadlint::zones
