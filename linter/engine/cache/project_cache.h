#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "engine/cache/record_file.h"
#include "engine/file_step.h"
#include "engine/listing.h"
#include "model/project.h"
#include "source/platform.h"

namespace loadlint {

/// What earlier runs found out about a project: its files' results.
///
/// Each is stored with what it was made from, and is made again if that has changed. So the cache never changes a
/// result. It never fails a run either.
class ProjectCache {
public:
    /// Null if the user has no cache folder.
    static std::unique_ptr<ProjectCache> open(const std::filesystem::path& root, const RuleSet& rules);
    ProjectCache(const std::filesystem::path& root, const std::filesystem::path& file, std::uint64_t secret);

    /// A file that changed just now could change again without its stamp showing it.
    static bool is_settled(const platform::FileStamp& stamp);

    /// Thread-safe for different files. The result's facts are lent until this is called for the same file again.
    FileResult result_of(const std::string& path, std::uint64_t settings_digest, FileId id,
                         const std::function<std::string()>& read,
                         const std::function<FileResult(std::string_view text)>& check);

    /// Replaces what `result_of` gave with the result of binding `text`. Thread-safe for different files.
    FileResult replace(const std::string& path, FileId id, std::string_view text, FileResult result);

    void save();

private:
    platform::Folder root_;
    std::filesystem::path folder_;
    RecordFile records_;
};

}  // namespace loadlint
