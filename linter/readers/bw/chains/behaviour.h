#pragma once

#include "model/chain.h"

namespace loadlint::bw {

inline constexpr ChainBehaviour process_chain_behaviour{
    .has_node_ids = false, .loads_by_request = true, .refuses_recursion = true};

}  // namespace loadlint::bw
