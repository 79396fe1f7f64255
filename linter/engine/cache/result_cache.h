#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/file_step.h"
#include "source/platform.h"

namespace loadlint {

/// The results of a project's per-file step, kept between runs in one file of the user's cache folder.
///
/// It never changes a result and never fails a run: a file that is damaged, of another build or not writable is as
/// good as none, and since it is replaced in one step, concurrent runs each see a whole one.
class ResultCache {
public:
    /// What a result was computed from.
    struct Key {
        /// Of the file's settings.
        std::uint64_t settings = 0;
        /// Of its text, with passwords masked.
        std::uint64_t text = 0;
        /// Vouches for the text without reading it. Nothing if the file was too new for that.
        std::optional<platform::FileStamp> stamp;

        friend bool operator==(const Key&, const Key&) = default;
    };

    struct Entry {
        std::string_view path;
        Key key;
        std::string_view result;

        FileResult unpack(FileId file) const;
    };

    /// Nothing if the user has no cache folder.
    static std::optional<std::filesystem::path> file_for(const std::filesystem::path& root, const RuleSet& rules);
    static std::uint64_t key_of(const Settings& settings);
    /// A file that changed just now could change again without its stamp showing it.
    static std::optional<platform::FileStamp> settled_stamp_of(const std::filesystem::path& file);

    /// Reads `file`, and makes room for what becomes of `file_count` files.
    ResultCache(std::filesystem::path file, std::size_t file_count);

    const Entry* find(std::string_view path) const;

    // One of these for each file whose result is to stay. Thread-safe for different files.
    void keep(FileId file, const Entry& entry, const Key& key);
    void store(FileId file, std::string_view path, const Key& key, const FileResult& result);

    /// Writes what was kept and stored, unless that is what was read.
    void save() const;

private:
    struct Slot {
        Entry entry;
        std::string new_result;
        bool is_changed = false;
    };

    std::filesystem::path file_;
    std::string bytes_;
    std::unordered_map<std::string_view, Entry> entries_;
    std::vector<Slot> slots_;
};

}  // namespace loadlint
