#include "analysis/watermarks/rows.h"

#include <algorithm>
#include <numeric>

#include "model/syntax/walk.h"
#include "source/text.h"

namespace loadlint {
namespace {

template <class Item>
void sort_distinct(std::vector<Item>& items) {
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

std::vector<std::string_view> strings_in(std::string_view key) {
    std::vector<std::string_view> strings = split(key, '\'');
    std::erase(strings, "");
    return strings;
}

bool has_all_strings_of(std::string_view key, std::string_view other) {
    while (!other.empty()) {
        const std::size_t closing_quote = std::min(other.find('\'', 1), other.size() - 1);
        if (!contains(key, other.substr(0, closing_quote + 1))) return false;
        other.remove_prefix(closing_quote + 1);
    }
    return true;
}

}  // namespace

std::string row_key_of(const Expr* condition) {
    std::vector<std::string_view> strings;
    for_each_conjunct(condition, [&](const Expr& part) {
        if (part.op != Operator::equal) return;
        for (const Expr* side : part.operands) {
            if (side->kind == ExprKind::string) strings.push_back(side->text);
        }
    });
    sort_distinct(strings);
    std::string key;
    for (const std::string_view text : strings) key.append("'").append(text).append("'");
    return key;
}

bool may_be_same_row(std::string_view a, std::string_view b) {
    return has_all_strings_of(a, b) || has_all_strings_of(b, a);
}

void RowIndex::add(std::string_view key) {
    std::vector<std::string_view> strings = strings_in(key);
    if (strings.empty()) strings.emplace_back();
    for (const std::string_view text : strings) by_string_[text].push_back(static_cast<std::uint32_t>(keys_.size()));
    keys_.push_back(key);
}

std::vector<std::uint32_t> RowIndex::matches(std::string_view key) const {
    std::vector<std::string_view> strings = strings_in(key);
    std::vector<std::uint32_t> found;
    if (strings.empty()) {
        found.resize(keys_.size());
        std::iota(found.begin(), found.end(), 0);
    } else {
        strings.emplace_back();
        for (const std::string_view text : strings) {
            const auto listed = by_string_.find(text);
            if (listed != by_string_.end()) found.insert(found.end(), listed->second.begin(), listed->second.end());
        }
        sort_distinct(found);
    }
    std::erase_if(found, [&](std::uint32_t number) { return !may_be_same_row(key, keys_[number]); });
    return found;
}

}  // namespace loadlint
