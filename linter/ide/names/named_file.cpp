#include "ide/names/named_file.h"

#include <algorithm>
#include <tuple>

namespace loadlint::ide {

const std::vector<Mention>& NamedFile::mentions() const {
    if (mentions_) return *mentions_;
    std::vector<Mention> all;
    add_defining_mentions(symbols(), id(), all);
    add_code_mentions(bound_, all);
    add_load_mentions(workspace_, id(), all);
    std::erase_if(all, [&](const Mention& each) { return each.span.empty() || each.span.end > text().size(); });
    std::stable_sort(all.begin(), all.end(), [](const Mention& a, const Mention& b) {
        return std::tie(a.span, a.is_definition) < std::tie(b.span, b.is_definition);
    });
    return mentions_.emplace(std::move(all));
}

List<Mention> NamedFile::mentions_at(std::uint32_t offset) const {
    const std::vector<Mention>& all = mentions();
    const auto distance = [&](const Mention& each) { return std::pair(each.span.end == offset, each.span.size()); };
    auto best = all.end();
    for (auto each = all.begin(); each != all.end() && each->span.begin <= offset; ++each) {
        if (offset <= each->span.end && (best == all.end() || distance(*each) < distance(*best))) best = each;
    }
    return {best, std::find_if(best, all.end(), [&](const Mention& each) { return each.span != best->span; })};
}

}  // namespace loadlint::ide
