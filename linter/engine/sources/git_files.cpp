#include "engine/sources/git_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string>

#include "source/errors.h"
#include "source/input_limits.h"
#include "source/paths.h"

namespace loadlint {
namespace {

namespace fs = std::filesystem;

class GitFiles : public FileSource {
public:
    GitFiles(const Git& git, std::span<const GitEntry> tree, std::span<const GitEntry> index)
        : git_(git), top_((git.top() / "").generic_string()) {
        add_tree(git, "", tree, index);
    }

    bool is_disk() const override { return false; }

    Listing list(const fs::path& folder) const override {
        const std::optional<std::string> prefix = from_top(folder / "");
        if (!prefix) return disk_files()->list(folder);
        Listing listing;
        for (auto file = files_.lower_bound(*prefix); file != files_.end() && file->first.starts_with(*prefix);) {
            const std::string_view rest = std::string_view(file->first).substr(prefix->size());
            const std::string name(rest.substr(0, rest.find('/')));
            if (name.size() == rest.size()) {
                if (is_listed_file(name)) listing.names.push_back(name);
                ++file;
            } else {
                if (is_listed_folder(name)) listing.names.push_back(name + '/');
                file = files_.lower_bound(*prefix + name + static_cast<char>('/' + 1));
            }
        }
        return listing;
    }

    bool has(const fs::path& file) const override {
        const std::optional<std::string> path = from_top(file);
        return path ? files_.contains(*path) : disk_files()->has(file);
    }

    std::string read(const fs::path& file) const override {
        if (!has(file)) throw ReadError({}, "git does not track it");
        const std::string blob(blob_of(file));
        if (blob.empty()) return disk_files()->read(file);
        // A baseline can have any name, so it need not be among the contents that were fetched together.
        const auto fetched = contents_.find(blob);
        std::string bytes = fetched != contents_.end() ? fetched->second : git_.contents_of({&blob, 1}).front();
        if (bytes.size() > limits::file_bytes)
            throw ReadError({}, fmt::format("it is past the limit of {} MiB", limits::file_bytes >> 20U));
        return bytes;
    }

    std::string_view blob_of(const fs::path& file) const override {
        const std::optional<std::string> path = from_top(file);
        const auto found = path ? files_.find(*path) : files_.end();
        return found == files_.end() ? std::string_view{} : found->second;
    }

private:
    /// Nothing for a path outside the repository.
    std::optional<std::string> from_top(const fs::path& path) const {
        std::string text = path.generic_string();
        if (text.find("/.") != std::string::npos) text = path.lexically_normal().generic_string();
        return text.starts_with(top_) ? std::optional(text.substr(top_.size())) : std::nullopt;
    }

    /// `prefix` leads from the outermost repository's top to that of `git`.
    void add_tree(const Git& git, const std::string& prefix, std::span<const GitEntry> tree,
                  std::span<const GitEntry> index) {
        for (const GitEntry& entry : tree) {
            if (entry.kind == GitEntry::Kind::submodule) add_submodule(git, prefix, entry);
            if (entry.kind != GitEntry::Kind::file) continue;
            const auto staged = std::ranges::lower_bound(index, entry.path, {}, &GitEntry::path);
            const bool equals_disk = staged != index.end() && staged->path == entry.path &&
                                     staged->object == entry.object && staged->equals_disk;
            files_.emplace_hint(files_.end(), prefix + entry.path, equals_disk ? "" : entry.object);
        }

        std::vector<std::string> wanted;
        for (const GitEntry& entry : tree) {
            if (entry.kind == GitEntry::Kind::link) add_link(prefix + entry.path);
            const auto file = files_.find(prefix + entry.path);
            if (file == files_.end() || file->second.empty() || !is_listed_file(base_name(entry.path))) continue;
            if (contents_.try_emplace(file->second).second) wanted.push_back(file->second);
        }
        std::vector<std::string> contents = git.contents_of(wanted);
        for (std::size_t i = 0; i < wanted.size(); ++i) contents_[wanted[i]] = std::move(contents[i]);
    }

    /// A submodule that is not checked out has no files on the disk either.
    void add_submodule(const Git& outer, const std::string& prefix, const GitEntry& entry) {
        const Git inner = outer.submodule(entry.path);
        if (disk_files()->has(inner.top() / ".git") && inner.commit_of(entry.object))
            add_tree(inner, prefix + entry.path + "/", inner.tree_of(entry.object), {});
    }

    /// The link leads where it does on the disk, but to this tree's content of that file.
    void add_link(const std::string& path) {
        std::error_code dangling;
        const fs::path target = fs::canonical(top_ + path, dangling);
        if (!dangling && fs::is_regular_file(target, dangling) && has(target)) files_.emplace(path, blob_of(target));
    }

    Git git_;
    /// Ends with `/`.
    std::string top_;
    /// What `blob_of` gives, by the path from the top.
    std::map<std::string, std::string> files_;
    /// By blob.
    std::map<std::string, std::string> contents_;
};

}  // namespace

std::shared_ptr<const FileSource> git_files(const Git& git, std::span<const GitEntry> tree,
                                            std::span<const GitEntry> index) {
    return std::make_shared<const GitFiles>(git, tree, index);
}

}  // namespace loadlint
