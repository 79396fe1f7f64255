#pragma once

#include <unordered_map>

#include "analysis/zones/link/places.h"

namespace loadlint::zones {

/// Links arguments to parameters, and outputs to the calls that get them.
///
/// What a routine hands back of its own parameters is linked to each call's own arguments, so a helper that is called
/// with two zones does not blur them.
class Calls {
public:
    Calls(const Project& project, Graph& graph, Places& places) : project_(project), graph_(graph), places_(places) {}

    /// The parameters that an `argument` node stands for: one for each copy of the callee.
    std::vector<Place*> parameters(const LinkedFile& file, const Node& argument);
    /// The output that an `argument` node stands for, if the callee is one routine.
    Place* output(const LinkedFile& file, const Node& argument);
    /// `input` is a store into an `argument` node.
    void pass(const Input& input);
    /// After every store has been linked.
    void link_result(VertexId result, int depth = 0);

private:
    /// An output, split into the inputs of its own routine and all the rest.
    struct Summary {
        VertexId rest = 0;
        std::vector<VertexId> inputs;
    };

    const std::vector<const Signature*>& callees(const LinkedFile& file, NodeId call);
    const Summary& summary_of(VertexId output, const Signature& routine, int depth);

    const Project& project_;
    Graph& graph_;
    Places& places_;
    std::unordered_map<VertexId, std::vector<const Signature*>> callees_;
    /// By call and input slot.
    std::map<std::pair<VertexId, VertexId>, VertexId> passed_;
    std::unordered_map<VertexId, Summary> summaries_;
    /// False while it is being linked.
    std::unordered_map<VertexId, bool> is_linked_;
};

}  // namespace loadlint::zones
