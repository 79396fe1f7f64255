#include "report/html/layered_layout.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace loadlint {
namespace {

constexpr int space_across = 16;
constexpr int space_along = 22;

/// Each node ranks after all that lead to it. A cycle is cut at its first node.
std::vector<std::size_t> ranks_of(const Drawing& graph) {
    std::vector<std::vector<std::size_t>> successors(graph.nodes.size());
    std::vector<std::size_t> waiting_for(graph.nodes.size());
    for (const DrawnEdge& edge : graph.edges) {
        if (edge.from == edge.to) continue;
        successors[edge.from].push_back(edge.to);
        ++waiting_for[edge.to];
    }
    std::vector<bool> is_placed(graph.nodes.size());
    std::vector<std::size_t> next;
    const auto place = [&](std::size_t node) {
        if (!is_placed[node]) next.push_back(node);
        is_placed[node] = true;
    };
    for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
        if (waiting_for[node] == 0) place(node);
    }

    std::vector<std::size_t> ranks(graph.nodes.size());
    for (std::size_t rank = 0, unplaced = 0;; ++rank) {
        while (next.empty() && unplaced < graph.nodes.size()) place(unplaced++);
        if (next.empty()) return ranks;
        for (const std::size_t node : std::exchange(next, {})) {
            ranks[node] = rank;
            for (const std::size_t successor : successors[node]) {
                if (--waiting_for[successor] == 0) place(successor);
            }
        }
    }
}

/// Room in one layer for a node, a label or a passing link. Nodes are in the even layers, labels in the odd ones.
struct Slot {
    std::size_t layer = 0;
    LayoutPoint size;
    double across = 0;
    std::vector<std::size_t> before;
    std::vector<std::size_t> after;
};

struct Layer {
    std::vector<std::size_t> slots;
    int begin = 0;
    int depth = 0;
};

class Layering {
public:
    Layering(const Drawing& graph, const std::vector<LayoutPoint>& node_sizes) : node_count_(graph.nodes.size()) {
        const std::vector<std::size_t> ranks = ranks_of(graph);
        for (std::size_t node = 0; node < node_count_; ++node) add_slot(2 * ranks[node], node_sizes[node]);
    }

    void add_link(const DrawnEdge& edge, LayoutPoint label_size) {
        std::vector<std::size_t>& path = paths_.emplace_back(1, edge.from);
        const std::size_t goal = slots_[edge.to].layer;
        const bool leads_back = goal < slots_[edge.from].layer;
        const auto next_layer = [&] {
            return leads_back ? slots_[path.back()].layer - 1 : slots_[path.back()].layer + 1;
        };
        const auto go_to = [&](std::size_t slot) {
            const auto [upper, lower] = leads_back ? std::pair(slot, path.back()) : std::pair(path.back(), slot);
            slots_[upper].after.push_back(lower);
            slots_[lower].before.push_back(upper);
            path.push_back(slot);
        };
        go_to(add_slot(next_layer(), label_size));
        if (edge.from == edge.to) return path.push_back(edge.to);
        // Like links to one node share a lane: twenty failure links to one clean-up task are one line, not twenty.
        const bool is_plain = edge.marks.empty() && !edge.is_on_critical_path;
        while (next_layer() != goal) {
            const auto [lane, is_new] = lanes_.try_emplace(
                {edge.to, next_layer(), edge.is_error_path, is_plain ? 0 : paths_.size()}, slots_.size());
            if (is_new) add_slot(next_layer(), {});
            go_to(lane->second);
            if (!is_new) return;
        }
        go_to(edge.to);
    }

    LayeredLayout finish() {
        for (Layer& layer : layers_) align(layer, &Slot::before);
        for (int sweep = 0; sweep < 3; ++sweep) {
            for (auto layer = layers_.rbegin(); layer != layers_.rend(); ++layer) align(*layer, &Slot::after);
            for (Layer& layer : layers_) align(layer, &Slot::before);
        }
        LayeredLayout layout{.size = move_to_origin()};
        layout.nodes.reserve(node_count_);
        for (std::size_t node = 0; node < node_count_; ++node) layout.nodes.push_back(middle_of(node));
        layout.routes.reserve(paths_.size());
        for (const std::vector<std::size_t>& path : paths_) layout.routes.push_back(route_through(path));
        return layout;
    }

private:
    std::size_t add_slot(std::size_t layer, LayoutPoint size) {
        if (layer >= layers_.size()) layers_.resize(layer + 1);
        layers_[layer].slots.push_back(slots_.size());
        layers_[layer].depth = std::max(layers_[layer].depth, size.along);
        slots_.push_back({layer, size});
        return slots_.size() - 1;
    }

    /// Moves each slot as near to the mean of its neighbours as the others in its layer allow.
    void align(Layer& layer, std::vector<std::size_t> Slot::*side) {
        for (const std::size_t index : layer.slots) {
            const std::vector<std::size_t>& neighbours = slots_[index].*side;
            double sum = 0;
            for (const std::size_t neighbour : neighbours) sum += slots_[neighbour].across;
            if (!neighbours.empty()) slots_[index].across = sum / static_cast<double>(neighbours.size());
        }
        std::ranges::stable_sort(layer.slots, {}, [&](std::size_t index) { return slots_[index].across; });

        // Slots that would overlap form a block, which moves by the mean of their wishes.
        struct Block {
            double wishes = 0;
            std::size_t count = 0;
            double shift() const { return wishes / static_cast<double>(count); }
        };
        std::vector<Block> blocks;
        double filled = 0;
        for (const std::size_t index : layer.slots) {
            Slot& slot = slots_[index];
            const double packed = filled + slot.size.across / 2.0;
            filled += slot.size.across + space_across;
            Block block{std::exchange(slot.across, packed) - packed, 1};
            for (; !blocks.empty() && blocks.back().shift() > block.shift(); blocks.pop_back())
                block = {block.wishes + blocks.back().wishes, block.count + blocks.back().count};
            blocks.push_back(block);
        }
        auto index = layer.slots.begin();
        for (const Block& block : blocks) {
            for (std::size_t i = 0; i < block.count; ++i) slots_[*index++].across += block.shift();
        }
    }

    /// Returns the size of the whole.
    LayoutPoint move_to_origin() {
        if (slots_.empty()) return {};
        double least = slots_.front().across;
        double most = least;
        for (const Slot& slot : slots_) {
            least = std::min(least, slot.across - slot.size.across / 2.0);
            most = std::max(most, slot.across + slot.size.across / 2.0);
        }
        for (Slot& slot : slots_) slot.across -= least;
        int end = 0;
        for (Layer& layer : layers_) layer.begin = std::exchange(end, end + layer.depth + space_along);
        return {end - space_along, static_cast<int>(most - least)};
    }

    LayoutPoint middle_of(std::size_t slot) const {
        const Layer& layer = layers_[slots_[slot].layer];
        return {layer.begin + layer.depth / 2, static_cast<int>(slots_[slot].across)};
    }

    Route route_through(const std::vector<std::size_t>& path) const {
        Route route{.label = middle_of(path[1]), .reaches_node = path.back() < node_count_};
        for (std::size_t i = 0; i < path.size(); ++i) {
            const Slot& slot = slots_[path[i]];
            const bool is_last = i + 1 == path.size();
            // Through a layer with no label, one curve is calmer than two.
            if (i > 0 && !is_last && layers_[slot.layer].depth == 0 && path.front() != path.back()) continue;
            const bool goes_on =
                is_last ? slots_[path[i - 1]].layer < slot.layer : slot.layer < slots_[path[i + 1]].layer;
            const int way = goes_on ? 1 : -1;
            const LayoutPoint middle = middle_of(path[i]);
            // A link that leads back must not lie on the one that leads there.
            const int aside = path[i] < node_count_ && !goes_on ? slot.size.across / 3 : 0;
            const auto add = [&](int depth) {
                route.points.push_back({middle.along + way * depth / 2, middle.across + aside});
            };
            const int depth = layers_[slot.layer].depth;
            add(i == 0 ? slot.size.along : -depth);
            add(!is_last ? depth : route.reaches_node ? -slot.size.along : -depth);
        }
        return route;
    }

    std::size_t node_count_;
    std::vector<Slot> slots_;
    std::vector<Layer> layers_;
    /// By edge: the slots that it passes.
    std::vector<std::vector<std::size_t>> paths_;
    /// By target, layer, whether it is for failures, and the link that has it to itself.
    std::map<std::tuple<std::size_t, std::size_t, bool, std::size_t>, std::size_t> lanes_;
};

}  // namespace

LayeredLayout lay_out_in_layers(const Drawing& graph, const std::vector<LayoutPoint>& node_sizes,
                                const std::vector<LayoutPoint>& label_sizes) {
    Layering layering(graph, node_sizes);
    for (std::size_t edge = 0; edge < graph.edges.size(); ++edge)
        layering.add_link(graph.edges[edge], label_sizes[edge]);
    return layering.finish();
}

}  // namespace loadlint
