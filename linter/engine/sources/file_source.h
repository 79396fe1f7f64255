#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace loadlint {

inline constexpr std::string_view gitignore_name = ".gitignore";

/// What a walk needs of one folder: its subfolders, the files that could be ours, .gitignore and loadlint.toml.
struct Listing {
    /// A subfolder's ends with `/`. Sorted, so that a walk meets paths in their order.
    std::vector<std::string> names;
    /// It holds `.git`.
    bool is_repository = false;
    /// Why `names` may be incomplete.
    std::error_code error;
};

/// Where a project's files come from: the disk, git's index or a commit. Paths are absolute, and name the place that
/// a file has or would have on the disk. Thread-safe.
class FileSource {
public:
    FileSource() = default;
    FileSource(const FileSource&) = delete;
    FileSource& operator=(const FileSource&) = delete;
    virtual ~FileSource() = default;

    /// Only the disk has files that git does not track.
    virtual bool is_disk() const = 0;
    /// Links to folders are left out.
    virtual Listing list(const std::filesystem::path& folder) const = 0;
    virtual bool has(const std::filesystem::path& file) const = 0;
    /// Throws `ReadError`.
    virtual std::string read(const std::filesystem::path& file) const = 0;
    /// Git's name for the file's content. Empty if the content is that on the disk.
    virtual std::string_view blob_of(const std::filesystem::path& file) const = 0;
};

std::shared_ptr<const FileSource> disk_files();

/// Whether a `Listing` holds a file or a folder of this name.
bool is_listed_file(std::string_view name);
bool is_listed_folder(std::string_view name);

}  // namespace loadlint
