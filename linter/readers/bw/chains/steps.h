#pragma once

#include <string_view>
#include <vector>

#include "model/chain.h"

/// What a process chain's JSON, its table and its logs have in common.
namespace loadlint::bw {

/// The node for a process type and its variant. It does not yet know what an activation activates.
ChainNode step_of(std::string_view type, std::string_view variant, Span span);

/// Leaves one edge between two nodes for each branch: on success and on failure together is always.
void join_parallel_edges(std::vector<ChainEdge>& edges);

}  // namespace loadlint::bw
