#include "readers/parsing/grammar.h"

#include <fmt/format.h>
#include <tree_sitter/api.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstdlib>
#include <map>
#include <memory>

#include "source/errors.h"
#include "source/input_limits.h"
#include "source/text.h"
#include "source/unicode.h"

namespace loadlint {
namespace {

using Tree = std::unique_ptr<TSTree, decltype(&ts_tree_delete)>;

/// tree-sitter 0.20 corrupts the heap when it meets an error with more than 65,535 entries on its stack.
constexpr std::ptrdiff_t deepest_stack = 55'000;
constexpr std::size_t always_safe_tokens = 60'000;

/// An upper bound on the number of tokens, for any of our grammars. For short input it is simply the length.
std::size_t most_tokens_in(std::string_view input, Grammar::Unit unit) {
    const std::size_t units = input.size() / static_cast<std::size_t>(unit);
    if (unit == Grammar::Unit::character || units <= always_safe_tokens) return units;
    std::size_t count = 0;
    char previous = ' ';
    for (const char c : input) {
        if (!is_blank(c) && !(is_letter(c) && is_letter(previous))) ++count;
        previous = c;
    }
    return count;
}

TSParser* thread_parser(const TSLanguage* language) {
    thread_local const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser(ts_parser_new(), ts_parser_delete);
    if (ts_parser_language(parser.get()) != language) ts_parser_set_language(parser.get(), language);
    return parser.get();
}

/// One parse, which can be given up. Recovering from an error can cost far more than parsing, on some input it never
/// ends, and nothing here uses its result.
struct Feed {
    using Clock = std::chrono::steady_clock;

    std::string_view input;
    Grammar::Unit unit;
    std::size_t bytes_at_once = input.size();
    std::optional<std::chrono::microseconds> patience;
    /// Setting it ends the input at once, and the parse soon after. tree-sitter wants this type for the flag.
    std::size_t is_cut_off = 0;

    /// Null if it was given up.
    Tree parse(TSParser* parser) {
        static_assert(std::endian::native == std::endian::little);
        // The second is TSInputEncodingUTF16, which later releases call TSInputEncodingUTF16LE.
        const auto encoding = unit == Grammar::Unit::byte ? TSInputEncodingUTF8 : static_cast<TSInputEncoding>(1);
        Tree tree(parse_until_given_up(parser, {this, read, encoding}), ts_tree_delete);
        // Without a reset, the next parse would resume the one that was given up.
        if (!tree) ts_parser_reset(parser);
        return tree;
    }

private:
    TSTree* parse_until_given_up(TSParser* parser, const TSInput& source) {
#if TREE_SITTER_LANGUAGE_VERSION >= 15
        std::pair watched{this, patience ? Clock::now() + *patience : Clock::time_point::max()};
        const auto gives_up = [](TSParseState* state) {
            const auto& [feed, deadline] = *static_cast<decltype(watched)*>(state->payload);
            return feed->is_cut_off != 0 || Clock::now() > deadline;
        };
        return ts_parser_parse_with_options(parser, nullptr, source, {&watched, gives_up});
#else
        ts_parser_set_cancellation_flag(parser, &is_cut_off);
        ts_parser_set_timeout_micros(parser, patience ? static_cast<std::uint64_t>(patience->count()) : 0);
        return ts_parser_parse(parser, nullptr, source);
#endif
    }

    static const char* read(void* payload, std::uint32_t byte, TSPoint /*point*/, std::uint32_t* count) {
        const Feed& feed = *static_cast<const Feed*>(payload);
        const std::string_view rest = feed.input.substr(std::min<std::size_t>(byte, feed.input.size()));
        std::size_t size = feed.is_cut_off != 0 ? 0 : std::min(feed.bytes_at_once, rest.size());
        // After half a character tree-sitter asks again, and cannot take the end of input for an answer.
        const auto is_in_character = [&](char c) { return feed.unit == Grammar::Unit::byte && !is_ascii(c); };
        while (size > 0 && size < rest.size() && is_in_character(rest[size - 1])) ++size;
        *count = static_cast<std::uint32_t>(size);
        return rest.data();
    }
};

/// A slow parse, as far as the first error. It follows the parser's log, the only place that tells where that is.
class Trial {
public:
    Trial(TSParser* parser, std::string_view input, Grammar::Unit unit) : feed_{input, unit, 16} {
        ts_parser_set_logger(parser, {this, log});
        feed_.parse(parser);
        ts_parser_set_logger(parser, {});
    }

    bool is_too_deep() const { return depth_ > deepest_stack; }
    /// In units of the input.
    std::optional<std::size_t> misfit() const {
        return feed_.is_cut_off != 0 ? std::optional(position_ / static_cast<std::size_t>(feed_.unit)) : std::nullopt;
    }

private:
    static void log(void* payload, TSLogType type, const char* message) {
        Trial& trial = *static_cast<Trial*>(payload);
        if (type == TSLogTypeParse && trial.feed_.is_cut_off == 0) trial.follow(message);
    }

    static std::size_t number_after(std::string_view line, std::string_view label) {
        return std::strtoul(line.data() + line.rfind(label) + label.size(), nullptr, 10);
    }

    void follow(std::string_view line) {
        if (line.starts_with("process ")) {
            for (const std::size_t row = number_after(line, "row:"); row_ < row; ++row_)
                row_start_ = feed_.input.find('\n', row_start_) + 1;
            position_ = row_start_ + number_after(line, "col:");
            is_first_version_ = line.starts_with("process version:0,");
        }
        if (is_first_version_ && line.starts_with("shift state")) ++depth_;
        if (is_first_version_ && line.starts_with("reduce "))
            depth_ += 1 - static_cast<std::ptrdiff_t>(number_after(line, "child_count:"));
        if (line.starts_with("detect_error") || line.starts_with("skip_unrecognized") || is_too_deep())
            feed_.is_cut_off = 1;
    }

    Feed feed_;
    std::size_t row_ = 0;
    /// In bytes.
    std::size_t row_start_ = 0;
    std::size_t position_ = 0;
    /// Of the parser's stack. Where the parser tries several readings at once, only the first is followed.
    std::ptrdiff_t depth_ = 0;
    bool is_first_version_ = true;
};

/// One cursor walk, without recursion: a chain of operators is as deep as it is long.
std::vector<Node> flatten(TSNode root, const std::vector<std::uint8_t>& kinds, std::uint32_t unit) {
    std::vector<Node> nodes;
    std::vector<std::size_t> open;
    TSTreeCursor cursor = ts_tree_cursor_new(root);
    do {
        const TSNode node = ts_tree_cursor_current_node(&cursor);
        if (const std::uint8_t kind = kinds[ts_node_symbol(node)]; kind != 0) {
            nodes.push_back({kind, ts_node_start_byte(node) / unit, ts_node_end_byte(node) / unit});
            if (ts_node_child_count(node) > 0 && ts_tree_cursor_goto_first_child(&cursor)) {
                open.push_back(nodes.size() - 1);
                continue;
            }
        }
        while (!open.empty() && !ts_tree_cursor_goto_next_sibling(&cursor)) {
            ts_tree_cursor_goto_parent(&cursor);
            nodes[open.back()].size = static_cast<std::uint32_t>(nodes.size() - open.back());
            open.pop_back();
        }
    } while (!open.empty());
    ts_tree_cursor_delete(&cursor);
    return nodes;
}

/// Numbers the named nodes in the order of their names, which is that of node_kinds.def. Other symbols get 0.
std::vector<std::uint8_t> kinds_of_symbols(const TSLanguage* language) {
    std::vector<std::uint8_t> kinds(ts_language_symbol_count(language));
    std::map<std::string_view, std::vector<TSSymbol>> named;
    for (std::size_t index = 0; index < kinds.size(); ++index) {
        const auto symbol = static_cast<TSSymbol>(index);
        if (ts_language_symbol_type(language, symbol) == TSSymbolTypeRegular)
            named[ts_language_symbol_name(language, symbol)].push_back(symbol);
    }
    std::uint8_t kind = 0;
    for (const auto& [name, symbols] : named) {
        ++kind;
        for (const TSSymbol symbol : symbols) kinds[symbol] = kind;
    }
    return kinds;
}

}  // namespace

void require_few_enough_tokens(std::size_t count) {
    if (count <= limits::tokens_per_parse) return;
    throw ReadError({},
                    fmt::format("one statement or script has more than {} words and signs", limits::tokens_per_parse));
}

Grammar::Grammar(const TSLanguage* language, Unit unit)
    : language_(language), kind_by_symbol_(kinds_of_symbols(language)), unit_(unit) {}

std::vector<Node> Grammar::parse(std::string_view input) const {
    const std::size_t tokens = most_tokens_in(input, unit_);
    require_few_enough_tokens(tokens);
    if (tokens > always_safe_tokens) {
        const Trial trial(thread_parser(language_), input, unit_);
        if (trial.is_too_deep()) throw limits::too_deep({}, "its code");
        if (trial.misfit()) return {};
    }
    // A parse that takes many times longer than usual is probably lost in error recovery. A `Trial` then tells whether
    // there is an error, so the clock decides how long this takes and never what comes out.
    using namespace std::chrono_literals;
    Tree tree =
        Feed{.input = input, .unit = unit_, .patience = 20ms + 1us * input.size()}.parse(thread_parser(language_));
    if (!tree) {
        if (tokens <= always_safe_tokens && first_misfit(input)) return {};
        tree = Feed{input, unit_}.parse(thread_parser(language_));
    }
    const TSNode root = ts_tree_root_node(tree.get());
    return ts_node_has_error(root) ? std::vector<Node>{}
                                   : flatten(root, kind_by_symbol_, static_cast<std::uint32_t>(unit_));
}

std::optional<std::size_t> Grammar::first_misfit(std::string_view input) const {
    return Trial(thread_parser(language_), input, unit_).misfit();
}

}  // namespace loadlint
