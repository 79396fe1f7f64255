#include "engine/cache/project_cache.h"

#include <algorithm>

#include "engine/cache/cache_folder.h"
#include "source/hash.h"
#include "source/time_zone.h"

namespace loadlint {
namespace {

using platform::FileStamp;

RecordFile::Key key_of(std::string_view path) {
    return RecordFile::Key{hash_of(path)};
}

template <class Value>
std::string packed(const Value& value, serialise::Writer writer = {}) {
    writer.put(value);
    return std::move(writer.bytes);
}

std::optional<FileStamp> if_settled(const std::optional<FileStamp>& stamp) {
    return stamp && ProjectCache::is_settled(*stamp) ? stamp : std::nullopt;
}

/// What a file's result was made from. The result follows it in the record.
struct FileOrigin {
    std::uint64_t settings = 0;
    /// With passwords masked.
    std::uint64_t text = 0;
    /// Vouches for the text without reading it. Nothing if the file was too new for that.
    std::optional<FileStamp> stamp;
};

}  // namespace

std::unique_ptr<ProjectCache> ProjectCache::open(const std::filesystem::path& root, const RuleSet& rules) {
    std::string identity = root.generic_string();
    for (const RuleSet::Active& active : rules.active()) identity.append("\n").append(active.entry->name);
    const std::optional<std::filesystem::path> file = cache_file_for(identity);
    const std::optional<FileStamp> program = platform::stamp_of_program();
    if (!file || !program) return nullptr;
    // Results also depend on the program and on the machine's zone rules.
    const std::uint64_t secret = serialise::digest_of(std::pair(program, platform::stamp_of(time_zone_folder())));
    return std::make_unique<ProjectCache>(root, *file, secret);
}

ProjectCache::ProjectCache(const std::filesystem::path& root, const std::filesystem::path& file, std::uint64_t secret)
    : root_(root), folder_(file.parent_path()), records_(file, secret) {}

bool ProjectCache::is_settled(const FileStamp& stamp) {
    // The coarsest file systems count in two seconds.
    constexpr std::chrono::seconds tick(2);
    return std::max(stamp.written, stamp.changed) + tick < std::chrono::system_clock::now();
}

FileResult ProjectCache::result_of(const std::string& path, std::uint64_t settings_digest, FileId id,
                                   const std::function<std::string()>& read,
                                   const std::function<FileResult(std::string_view text)>& check) {
    // The stamp is taken before the text is read, so that a change in between cannot hide behind it.
    FileOrigin origin{settings_digest, 0, if_settled(root_.stamp_of(path))};
    const RecordFile::Key key = key_of(path);
    const std::optional<std::string_view> record = records_.find(key);
    serialise::Reader known{record.value_or(""), id};
    const FileOrigin before = record ? known.get<FileOrigin>() : FileOrigin{};
    const bool may_hold = record && before.settings == origin.settings;
    if (may_hold && origin.stamp && origin.stamp == before.stamp) return known.get<FileResult>();

    const std::string text = read();
    origin.text = hash_of(text);
    const bool is_same_text = may_hold && origin.text == before.text;
    if (is_same_text && !origin.stamp) return known.get<FileResult>();

    // Taken back from the record, so that the facts are held once.
    serialise::Reader stored{
        records_.put(key, is_same_text ? packed(origin).append(known.bytes) : packed(check(text), {packed(origin)})),
        id};
    stored.get(origin);
    return stored.get<FileResult>();
}

FileResult ProjectCache::replace(const std::string& path, FileId id, std::string_view text, FileResult result) {
    const std::optional<std::string_view> record = records_.find(key_of(path));
    if (!record) return result;
    auto origin = serialise::Reader{*record}.get<FileOrigin>();
    // The file changed between the two steps, so the result fits neither text.
    if (origin.text != hash_of(text)) origin = {};
    serialise::Reader stored{records_.put(key_of(path), packed(result, {packed(origin)})), id};
    stored.get(origin);
    return stored.get<FileResult>();
}

void ProjectCache::save() {
    write_into_cache_folder(folder_, [this] { return records_.save(); });
}

}  // namespace loadlint
