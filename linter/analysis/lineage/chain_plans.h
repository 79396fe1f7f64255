#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/chains/chain_order.h"
#include "analysis/lineage/footprints.h"

namespace loadlint {

/// A chain with the order of its tasks and what each does.
struct ChainPlan {
    const Chain& chain;
    ChainGraph graph;
    std::optional<ChainOrder> order;

    /// The tasks that can run, each after those that lead to it. None without an order.
    std::vector<NodeIndex> tasks;
    /// By node; set for each that does work, even without an order.
    std::vector<const Footprint*> footprints;
    /// The tasks that write or activate a table, in the order of `tasks`.
    std::map<NameId, std::vector<NodeIndex>> changers;

    const Footprint& footprint(NodeIndex task) const { return *footprints[task]; }
    std::string title(NodeIndex node) const { return title_of(chain.nodes[node]); }
    Location place(NodeIndex node) const { return place_of(chain, node); }
    /// The reason for "not checked" without an order.
    std::string lack_of_order() const;
    const std::vector<NodeIndex>& changers_of(NameId table) const;
    /// The reason for "not checked" when two tasks are linked only through a junction of an unknown kind.
    std::string doubt_about_order(NodeIndex earlier, NodeIndex later) const;
};

/// Analysis: a plan for each chain of the project, copies too. Needs the collector `collect_summaries`.
class ChainPlans {
public:
    explicit ChainPlans(const Project& project);

    std::vector<ChainPlan> all;

    /// `chain` is one of the project's facts.
    const ChainPlan& of(const Chain& chain) const { return all[&chain - &all.front().chain]; }
    const NameTable& names() const { return footprints_.names(); }

private:
    Footprints footprints_;
};

}  // namespace loadlint
