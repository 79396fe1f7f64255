#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "report/html/markup.h"
#include "source/unicode.h"

namespace loadlint {
namespace {

constexpr int line_height = 15;
constexpr int box_padding = 8;
constexpr int space_beside = 22;
constexpr int space_below = 38;

struct Box {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    int middle() const { return x + width / 2; }
};

std::set<std::string_view> rules_of(const std::vector<Mark>& marks) {
    std::set<std::string_view> rules;
    for (const Mark& mark : marks) rules.insert(mark.rule);
    return rules;
}

/// Each node goes below all that lead to it. A cycle is cut at its first node.
std::vector<std::vector<std::size_t>> rows_of(const Drawing& chain) {
    std::vector<std::vector<std::size_t>> successors(chain.nodes.size());
    std::vector<std::size_t> waiting_for(chain.nodes.size());
    for (const DrawnEdge& edge : chain.edges) {
        successors[edge.from].push_back(edge.to);
        ++waiting_for[edge.to];
    }
    std::vector<bool> is_placed(chain.nodes.size());
    std::vector<std::size_t> next;
    const auto place = [&](std::size_t node) {
        if (!is_placed[node]) next.push_back(node);
        is_placed[node] = true;
    };
    for (std::size_t node = 0; node < chain.nodes.size(); ++node) {
        if (waiting_for[node] == 0) place(node);
    }

    std::vector<std::vector<std::size_t>> rows;
    for (std::size_t unplaced = 0;;) {
        while (next.empty() && unplaced < chain.nodes.size()) place(unplaced++);
        if (next.empty()) return rows;
        for (const std::size_t node : rows.emplace_back(std::exchange(next, {}))) {
            for (const std::size_t successor : successors[node]) {
                if (--waiting_for[successor] == 0) place(successor);
            }
        }
    }
}

Box size_of(const DrawnNode& node) {
    constexpr double character_width = 7.8;
    std::size_t longest = count_characters(node.title);
    for (const std::string& detail : node.details) longest = std::max(longest, count_characters(detail) * 5 / 6);
    const std::set<std::string_view> rules = rules_of(node.marks);
    for (const std::string_view rule : rules) longest = std::max(longest, rule.size());
    return {0, 0, static_cast<int>(static_cast<double>(longest) * character_width) + 3 * box_padding,
            static_cast<int>(1 + node.details.size() + rules.size()) * line_height + 2 * box_padding};
}

/// Places each row's boxes side by side and centred. Returns the box around all.
Box lay_out(const Drawing& chain, std::vector<Box>& boxes) {
    for (const DrawnNode& node : chain.nodes) boxes.push_back(size_of(node));
    Box whole;
    const auto rows = rows_of(chain);
    for (const std::vector<std::size_t>& row : rows) {
        int width = space_beside;
        int height = 0;
        for (const std::size_t node : row) {
            boxes[node].x = std::exchange(width, width + boxes[node].width + space_beside);
            boxes[node].y = whole.height + 2;
            height = std::max(height, boxes[node].height);
        }
        for (const std::size_t node : row) boxes[node].x -= width / 2;
        whole = {0, 0, std::max(whole.width, width), whole.height + height + space_below};
    }
    // Room for the links that go round.
    whole.width += 4 * space_beside;
    return {-whole.width / 2, 0, whole.width, std::max(0, whole.height - space_below / 2)};
}

std::string classes_of(const std::vector<Mark>& marks, bool is_critical, bool is_unusual = false) {
    const std::optional<Level> level = highest_level(marks);
    return fmt::format("{}{}{}", level ? fmt::format("marked {}", name_of(*level)) : "", is_critical ? " critical" : "",
                       is_unusual ? " unusual" : "");
}

std::string edge_svg(const DrawnEdge& edge, const Box& from, const Box& to) {
    const int top = from.y + from.height;
    const int bottom = to.y - 6;
    // A link that passes a row, or leads back, swings out to the side.
    const bool is_direct = bottom > top && bottom - top < 2 * space_below;
    const int swing = is_direct ? 0 : std::max(from.width, to.width) * 3 / 4 + space_beside;
    const int bend = space_below / 2;
    return fmt::format(
        R"(<g class="{}"><path class="link" d="M{} {}C{} {} {} {} {} {}"/><path class="head" d="M{} {}l-4 -7h8z"/>)"
        R"(<text class="faint" x="{}" y="{}">{}</text></g>)",
        classes_of(edge.marks, edge.is_on_critical_path, edge.is_error_path), from.middle(), top, from.middle() + swing,
        top + bend, to.middle() + swing, bottom - bend, to.middle(), bottom, to.middle(), to.y, to.middle() + 8,
        to.y - 8, as_html(edge.label));
}

std::string node_svg(const DrawnNode& node, const Box& box) {
    const bool is_step =
        node.shape == NodeShape::task || node.shape == NodeShape::chain || node.shape == NodeShape::missing;
    std::string svg = fmt::format(
        R"(<g class="{}" text-anchor="middle"><rect class="box" x="{}" y="{}" width="{}" height="{}" rx="{}"/>)",
        classes_of(node.marks, node.is_on_critical_path), box.x, box.y, box.width, box.height, is_step ? 5 : 15);
    int baseline = box.y + box_padding - 3;
    const auto add_line = [&](std::string_view kind, std::string_view text) {
        svg += fmt::format(R"(<text class="{}" x="{}" y="{}">{}</text>)", kind, box.middle(), baseline += line_height,
                           as_html(text));
    };
    add_line("", node.title);
    for (const std::string& detail : node.details) add_line("faint", detail);
    for (const std::string_view rule : rules_of(node.marks)) add_line("tag", rule);
    return svg + "</g>";
}

}  // namespace

std::string chain_svg(const Drawing& chain) {
    std::vector<Box> boxes;
    const Box whole = lay_out(chain, boxes);
    std::string svg =
        fmt::format(R"(<svg role="img" aria-label="{0}" viewBox="{1} 0 {2} {3}" width="{2}" height="{3}">)",
                    as_html(chain.title), whole.x, whole.width, whole.height);
    for (const DrawnEdge& edge : chain.edges) svg += edge_svg(edge, boxes[edge.from], boxes[edge.to]);
    for (std::size_t node = 0; node < boxes.size(); ++node) svg += node_svg(chain.nodes[node], boxes[node]);
    return svg + "</svg>";
}

}  // namespace loadlint
