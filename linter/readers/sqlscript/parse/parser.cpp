#include "readers/sqlscript/parse/parser.h"

#include <tree_sitter/api.h>

#include <bit>
#include <cstdlib>
#include <memory>

extern "C" const TSLanguage* tree_sitter_sqlscript();

namespace loadlint::sqlscript {
namespace {

static_assert(std::endian::native == std::endian::little, "shapes are passed as little-endian UTF-16");
/// TSInputEncodingUTF16, which later releases call TSInputEncodingUTF16LE.
constexpr auto utf16 = static_cast<TSInputEncoding>(1);
constexpr std::uint32_t bytes_per_token = sizeof(char16_t);

using Tree = std::unique_ptr<TSTree, decltype(&ts_tree_delete)>;

TSParser* thread_parser() {
    thread_local const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser = [] {
        TSParser* created = ts_parser_new();
        ts_parser_set_language(created, tree_sitter_sqlscript());
        return std::unique_ptr<TSParser, decltype(&ts_parser_delete)>(created, ts_parser_delete);
    }();
    return parser.get();
}

Kind kind_named(std::string_view name) {
    constexpr std::string_view names[] = {
        "",
#define NODE(kind) #kind,
#include "grammars/sqlscript/generated/node_kinds.def"
#undef NODE
    };
    for (std::size_t index = 1; index < std::size(names); ++index) {
        if (names[index].substr(0, names[index].size() - (names[index].ends_with('_') ? 1 : 0)) == name)
            return static_cast<Kind>(index);
    }
    return Kind::none;
}

Kind kind_of(TSNode node) {
    static const std::vector<Kind> by_symbol = [] {
        const TSLanguage* language = tree_sitter_sqlscript();
        std::vector<Kind> kinds(ts_language_symbol_count(language));
        for (TSSymbol symbol = 0; symbol < kinds.size(); ++symbol) {
            if (ts_language_symbol_type(language, symbol) == TSSymbolTypeRegular)
                kinds[symbol] = kind_named(ts_language_symbol_name(language, symbol));
        }
        return kinds;
    }();
    return by_symbol[ts_node_symbol(node)];
}

/// One cursor walk, without recursion: a chain of operators is as deep as it is long.
std::vector<Node> flatten(TSNode root) {
    std::vector<Node> nodes;
    std::vector<std::size_t> open;
    TSTreeCursor cursor = ts_tree_cursor_new(root);
    for (bool goes_on = ts_tree_cursor_goto_first_child(&cursor); goes_on;) {
        const TSNode node = ts_tree_cursor_current_node(&cursor);
        if (const Kind kind = kind_of(node); kind != Kind::none) {
            nodes.push_back(
                {kind, ts_node_start_byte(node) / bytes_per_token, ts_node_end_byte(node) / bytes_per_token});
            if (ts_node_child_count(node) > 0 && ts_tree_cursor_goto_first_child(&cursor)) {
                open.push_back(nodes.size() - 1);
                continue;
            }
        }
        while (!(goes_on = !open.empty() && ts_tree_cursor_goto_next_sibling(&cursor)) && !open.empty()) {
            ts_tree_cursor_goto_parent(&cursor);
            nodes[open.back()].size = static_cast<std::uint32_t>(nodes.size() - open.back());
            open.pop_back();
        }
    }
    ts_tree_cursor_delete(&cursor);
    return nodes;
}

/// Watches a parse through tree-sitter's log, the only place that tells where an error was first met. Once one is,
/// the input ends, since recovering from it would cost more than the parse.
struct Watch {
    const Shape& shape;
    std::size_t position = 0;
    bool has_failed = false;

    static void log(void* payload, TSLogType type, const char* message) {
        Watch& watch = *static_cast<Watch*>(payload);
        if (type != TSLogTypeParse || watch.has_failed) return;
        const std::string_view line = message;
        if (line.starts_with("process "))
            watch.position = std::strtoul(message + line.rfind(':') + 1, nullptr, 10) / bytes_per_token;
        watch.has_failed = line.starts_with("detect_error") || line.starts_with("skip_unrecognized");
    }

    static const char* read(void* payload, std::uint32_t byte, TSPoint /*point*/, std::uint32_t* count) {
        constexpr std::size_t tokens_at_once = 8;
        const Watch& watch = *static_cast<Watch*>(payload);
        const std::size_t first = std::min<std::size_t>(byte / bytes_per_token, watch.shape.size());
        *count = watch.has_failed ? 0
                                  : static_cast<std::uint32_t>(std::min(tokens_at_once, watch.shape.size() - first)) *
                                        bytes_per_token;
        return reinterpret_cast<const char*>(watch.shape.data() + first);
    }
};

}  // namespace

std::vector<Node> parse_shape(const Shape& shape) {
    // tree-sitter's recovery can be slow, so a very long piece is first watched.
    constexpr std::size_t longest_unwatched = 20'000;
    if (shape.size() > longest_unwatched && first_misfit(shape)) return {};

    const Tree tree(
        ts_parser_parse_string_encoding(thread_parser(), nullptr, reinterpret_cast<const char*>(shape.data()),
                                        static_cast<std::uint32_t>(shape.size()) * bytes_per_token, utf16),
        ts_tree_delete);
    const TSNode root = ts_tree_root_node(tree.get());
    return ts_node_has_error(root) ? std::vector<Node>{} : flatten(root);
}

std::optional<std::size_t> first_misfit(const Shape& shape) {
    Watch watch{shape};
    TSParser* parser = thread_parser();
    ts_parser_set_logger(parser, {&watch, Watch::log});
    const Tree tree(ts_parser_parse(parser, nullptr, {&watch, Watch::read, utf16}), ts_tree_delete);
    ts_parser_set_logger(parser, {});
    return watch.has_failed ? std::optional(watch.position) : std::nullopt;
}

}  // namespace loadlint::sqlscript
