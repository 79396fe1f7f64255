#pragma once

#include <cstddef>
#include <vector>

#include "analysis/drawing/drawing.h"

namespace loadlint {

/// `along` runs the way that links point, whether that is down or to the right.
struct LayoutPoint {
    int along = 0;
    int across = 0;
};

struct Route {
    /// In pairs: the link runs straight between the two of a pair, and bends from one pair to the next.
    std::vector<LayoutPoint> points;
    LayoutPoint label;
    /// Otherwise it joins a like link to the same node, which has the arrow.
    bool reaches_node = true;
};

struct LayeredLayout {
    LayoutPoint size;
    /// The middle of each node.
    std::vector<LayoutPoint> nodes;
    /// By edge.
    std::vector<Route> routes;
};

/// Sugiyama's layout. Labels, and links that pass a layer, get room of their own, so nothing covers anything else.
LayeredLayout lay_out_in_layers(const Drawing& graph, const std::vector<LayoutPoint>& node_sizes,
                                const std::vector<LayoutPoint>& label_sizes);

}  // namespace loadlint
