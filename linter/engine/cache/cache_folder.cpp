#include "engine/cache/cache_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "source/hash.h"
#include "source/platform.h"

namespace loadlint {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view cache_suffix = ".loadlint-cache";
constexpr std::uintmax_t most_bytes_in_folder = std::uintmax_t{256} << 20U;
constexpr std::size_t most_files_in_folder = 200;

std::optional<fs::path> cache_folder() {
    const auto variable = platform::path_in_variable;
    if (fs::path own = variable("LOADLINT_CACHE_DIR"); !own.empty()) return own;
    for (const char* name : {"XDG_CACHE_HOME", "LOCALAPPDATA"}) {
        if (variable(name).is_absolute()) return variable(name) / "loadlint";
    }
    return variable("HOME").is_absolute() ? std::optional(variable("HOME") / ".cache" / "loadlint") : std::nullopt;
}

/// Removes the cache files that were written longest ago, and nothing else.
void prune(const fs::path& folder) {
    std::vector<std::pair<fs::file_time_type, fs::directory_entry>> files;
    for (const fs::directory_entry& item : fs::directory_iterator(folder)) {
        if (item.path().extension() == cache_suffix) files.emplace_back(item.last_write_time(), item);
    }
    std::sort(files.rbegin(), files.rend());
    std::uintmax_t total = 0;
    for (std::size_t i = 0; i < files.size(); ++i) {
        total += files[i].second.file_size();
        if (total > most_bytes_in_folder || i >= most_files_in_folder) fs::remove(files[i].second);
    }
}

}  // namespace

std::optional<fs::path> cache_file_for(std::string_view identity) {
    const std::optional<fs::path> folder = cache_folder();
    if (!folder) return std::nullopt;
    return *folder / fmt::format("{:016x}{}", hash_of(identity), cache_suffix);
}

void write_into_cache_folder(const fs::path& folder, const std::function<bool()>& write) {
    try {
        // It holds names and messages from the user's code.
        if (fs::create_directories(folder)) fs::permissions(folder, fs::perms::owner_all);
        if (write()) prune(folder);
    } catch (const std::runtime_error&) {
        return;
    }
}

}  // namespace loadlint
