#include "checks/registry.h"

#include <fmt/format.h>

#include "source/errors.h"
#include "source/text.h"

namespace loadlint {
namespace {

struct PageBlock {
    enum class Kind : std::uint8_t { heading, paragraph, code };

    Kind kind;
    /// Only code keeps its last line end.
    std::string_view text;
    std::string_view language;
    std::string_view file;
};

/// Takes `rest` up to `end`, and drops `end` as well.
std::string_view take_until(std::string_view& rest, std::string_view end) {
    const std::string_view taken = rest.substr(0, rest.find(end));
    rest.remove_prefix(std::min(rest.size(), taken.size() + end.size()));
    return taken;
}

PageBlock take_block(std::string_view& rest) {
    if (rest.starts_with('#')) {
        const std::string_view line = take_until(rest, "\n");
        return {PageBlock::Kind::heading, line.substr(line.find(' ') + 1)};
    }
    if (!rest.starts_with("```")) return {PageBlock::Kind::paragraph, trim(take_until(rest, "\n\n"))};

    std::string_view fence = take_until(rest, "\n").substr(3);
    const std::string_view language = trim(take_until(fence, "title=\""));
    return {PageBlock::Kind::code, take_until(rest, "```"), language, take_until(fence, "\"")};
}

/// Everything below the title.
std::vector<PageBlock> blocks_of(std::string_view page) {
    std::vector<PageBlock> blocks;
    take_until(page, "\n");
    while (!(page = trim(page)).empty()) blocks.push_back(take_block(page));
    return blocks;
}

std::string indented(std::string_view code) {
    if (code.ends_with('\n')) code.remove_suffix(1);
    std::string result;
    for (const std::string_view line : split(code, '\n')) result += line.empty() ? "\n" : fmt::format("    {}\n", line);
    return result;
}

std::string as_plain_text(const PageBlock& block) {
    if (block.kind == PageBlock::Kind::paragraph) return fmt::format("{}\n", block.text);
    if (block.kind == PageBlock::Kind::heading) return fmt::format("{}\n{:-<{}}\n", block.text, "", block.text.size());
    return (block.file.empty() ? "" : fmt::format("{}:\n\n", block.file)) + indented(block.text);
}

std::string as_markdown(const PageBlock& block) {
    if (block.kind == PageBlock::Kind::paragraph) return fmt::format("{}\n", block.text);
    if (block.kind == PageBlock::Kind::heading) return fmt::format("## {}\n", block.text);
    return fmt::format("{}```{}\n{}```\n", block.file.empty() ? "" : fmt::format("`{}`:\n\n", block.file),
                       block.language, block.text);
}

std::string rendered(std::string_view page, std::string (*render)(const PageBlock&)) {
    std::string result;
    for (const PageBlock& block : blocks_of(page)) result += (result.empty() ? "" : "\n") + render(block);
    return result;
}

}  // namespace

std::string_view RuleEntry::summary() const {
    return blocks_of(page).at(0).text;
}

std::string RuleEntry::description() const {
    std::vector<PageBlock> paragraphs = blocks_of(page);
    std::erase_if(paragraphs, [](const PageBlock& block) { return block.kind != PageBlock::Kind::paragraph; });
    std::string result(summary());
    if (paragraphs.size() > 1) result += fmt::format(" {}", paragraphs[1].text);
    std::ranges::replace(result, '\n', ' ');
    return result;
}

std::vector<PageExample> RuleEntry::examples(std::string_view section) const {
    std::vector<PageExample> found;
    std::string_view heading;
    for (const PageBlock& block : blocks_of(page)) {
        if (block.kind == PageBlock::Kind::heading) heading = block.text;
        if (heading == section && !block.file.empty()) found.push_back({block.file, block.text});
    }
    return found;
}

std::string RuleEntry::plain_text() const {
    return rendered(page, as_plain_text);
}

std::string RuleEntry::markdown() const {
    return rendered(page, as_markdown);
}

const RuleEntry* find_rule(std::string_view name) {
    const auto found = std::ranges::find(all_rules(), name, &RuleEntry::name);
    return found == all_rules().end() ? nullptr : &*found;
}

const RuleEntry& require_rule(std::string_view name) {
    if (const RuleEntry* entry = find_rule(name)) return *entry;
    std::vector<std::string_view> names;
    for (const RuleEntry& entry : all_rules()) names.push_back(entry.name);
    const std::string hint = did_you_mean(name, names);
    throw UsageError(fmt::format("unknown rule `{}`{}", name, hint.empty() ? "; `loadlint rules` lists them" : hint));
}

}  // namespace loadlint
