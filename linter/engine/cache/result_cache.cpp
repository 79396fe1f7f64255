#include "engine/cache/result_cache.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "source/errors.h"
#include "source/files.h"
#include "source/hash.h"

namespace loadlint {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view cache_suffix = ".loadlint-cache";
constexpr std::uintmax_t most_bytes_in_folder = std::uintmax_t{256} << 20U;
constexpr std::size_t most_files_in_folder = 200;

template <class Value>
std::uint64_t digest_of(const Value& value) {
    serialise::Writer writer;
    writer.put(value);
    return hash_of(writer.bytes);
}

/// Seals a cache file's content, and ties it to the very program that wrote it.
std::uint64_t seal_of(std::string_view content) {
    static const std::uint64_t build = digest_of(platform::stamp_of_program());
    return hash_of(content) ^ build;
}

std::optional<fs::path> cache_folder() {
    const auto variable = [](const char* name) {
        const char* value = std::getenv(name);
        return fs::path(value == nullptr ? "" : value);
    };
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

FileResult ResultCache::Entry::unpack(FileId file) const {
    return serialise::Reader{result, file}.get<FileResult>();
}

std::optional<fs::path> ResultCache::file_for(const fs::path& root, const RuleSet& rules) {
    const std::optional<fs::path> folder = cache_folder();
    if (!folder || !platform::stamp_of_program()) return std::nullopt;
    std::string identity = root.generic_string();
    for (const RuleSet::Active& active : rules.active()) identity.append("\n").append(active.entry->name);
    return *folder / fmt::format("{:016x}{}", hash_of(identity), cache_suffix);
}

std::uint64_t ResultCache::key_of(const Settings& settings) {
    return digest_of(settings);
}

std::optional<platform::FileStamp> ResultCache::settled_stamp_of(const fs::path& file) {
    // The coarsest file systems count in two seconds.
    constexpr std::chrono::seconds tick(2);
    const std::optional<platform::FileStamp> stamp = platform::stamp_of(file);
    return stamp && std::max(stamp->written, stamp->changed) + tick < std::chrono::system_clock::now() ? stamp
                                                                                                       : std::nullopt;
}

ResultCache::ResultCache(fs::path file, std::size_t file_count) : file_(std::move(file)), slots_(file_count) {
    try {
        bytes_ = read_bytes(file_);
    } catch (const ReadError&) {
        return;
    }
    if (bytes_.size() < sizeof(std::uint64_t)) return;
    const std::string_view content = std::string_view(bytes_).substr(0, bytes_.size() - sizeof(std::uint64_t));
    if (serialise::Reader{std::string_view(bytes_).substr(content.size())}.get<std::uint64_t>() != seal_of(content))
        return;

    entries_.reserve(file_count);
    for (serialise::Reader reader{content}; !reader.bytes.empty();) {
        const auto entry = reader.get<Entry>();
        entries_.emplace(entry.path, entry);
    }
}

const ResultCache::Entry* ResultCache::find(std::string_view path) const {
    const auto found = entries_.find(path);
    return found == entries_.end() ? nullptr : &found->second;
}

void ResultCache::keep(FileId file, const Entry& entry, const Key& key) {
    slots_[index_of(file)] = {{entry.path, key, entry.result}, {}, key != entry.key};
}

void ResultCache::store(FileId file, std::string_view path, const Key& key, const FileResult& result) {
    serialise::Writer writer;
    writer.put(result);
    Slot& slot = slots_[index_of(file)] = {{path, key}, std::move(writer.bytes), true};
    slot.entry.result = slot.new_result;
}

void ResultCache::save() const {
    if (std::ranges::none_of(slots_, &Slot::is_changed)) return;
    serialise::Writer writer;
    writer.bytes.reserve(bytes_.size() + bytes_.size() / 8);
    for (const Slot& slot : slots_) {
        if (!slot.entry.path.empty()) writer.put(slot.entry);
    }
    writer.put(seal_of(writer.bytes));
    try {
        // It holds names and messages from the user's code.
        if (fs::create_directories(file_.parent_path())) fs::permissions(file_.parent_path(), fs::perms::owner_all);
        write_atomically(file_, writer.bytes, Durability::disposable);
        prune(file_.parent_path());
    } catch (const std::runtime_error&) {
        // The next run is slower, and that is all.
    }
}

}  // namespace loadlint
