#include "engine/sources/file_source.h"

#include <algorithm>

#include "engine/config/configuration.h"
#include "readers/read_file.h"
#include "source/files.h"
#include "source/platform.h"

namespace loadlint {
namespace {

namespace fs = std::filesystem;
using platform::EntryKind;

class DiskFiles : public FileSource {
public:
    bool is_disk() const override { return true; }

    Listing list(const fs::path& folder) const override {
        Listing listing;
        listing.error = platform::list_folder(folder, [&](std::string name, EntryKind kind) {
            if (name == ".git") listing.is_repository = true;
            std::error_code dangling;
            if (kind == EntryKind::folder) {
                if (is_listed_folder(name)) listing.names.push_back(name + '/');
            } else if (is_listed_file(name) &&
                       (kind == EntryKind::file || fs::is_regular_file(folder / name, dangling))) {
                listing.names.push_back(std::move(name));
            }
        });
        std::ranges::sort(listing.names);
        return listing;
    }

    bool has(const fs::path& file) const override { return platform::stamp_of(file).has_value(); }

    std::string read(const fs::path& file) const override { return read_bytes(file); }
    std::string_view blob_of(const fs::path& /*file*/) const override { return {}; }
};

}  // namespace

std::shared_ptr<const FileSource> disk_files() {
    static const auto disk = std::make_shared<const DiskFiles>();
    return disk;
}

bool is_listed_file(std::string_view name) {
    return may_be_ours(name) || name == gitignore_name || name == configuration_file_name;
}

bool is_listed_folder(std::string_view name) {
    return name != ".git" && name != "node_modules";
}

}  // namespace loadlint
