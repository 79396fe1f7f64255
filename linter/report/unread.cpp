#include "report/unread.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <string_view>
#include <utility>

namespace loadlint {

std::vector<FileId> unread_files(const Results& results) {
    std::vector<FileId> files;
    for (std::uint32_t id = 0; id < results.files.size(); ++id) {
        if (results.files[id].is_named && !results.files[id].unread.empty()) files.push_back(FileId{id});
    }
    return files;
}

std::vector<std::string> unread_by_kind(const Results& results) {
    std::map<std::string_view, std::size_t> counts;
    for (const FileId id : unread_files(results)) {
        const std::string_view reason = results.files[index_of(id)].unread;
        ++counts[reason.substr(0, reason.find(": "))];
    }
    using Count = std::pair<std::string_view, std::size_t>;
    std::vector<Count> sorted(counts.begin(), counts.end());
    std::ranges::stable_sort(sorted, std::greater{}, &Count::second);
    std::vector<std::string> kinds;
    kinds.reserve(sorted.size());
    for (const auto& [kind, count] : sorted) kinds.push_back(fmt::format("{} ({})", kind, count));
    return kinds;
}

}  // namespace loadlint
