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

const GitEntry* entry_at(const std::string& path, std::span<const GitEntry> tree) {
    const auto found = std::ranges::lower_bound(tree, path, {}, &GitEntry::path);
    return found != tree.end() && found->path == path ? &*found : nullptr;
}

bool equals_disk(const GitEntry& entry, std::span<const GitEntry> index) {
    const GitEntry* staged = entry_at(entry.path, index);
    return staged != nullptr && staged->object == entry.object && staged->equals_disk;
}

/// Each symbolic link's target, as it is written.
using Links = std::map<fs::path, fs::path>;

/// `path` with the links among its parts replaced. Links can form a circle.
fs::path followed(fs::path path, const Links& links) {
    constexpr int most_links = 40;
    for (int count = 0; count < most_links; ++count) {
        fs::path next;
        for (const fs::path& part : path) {
            next /= part;
            if (const auto link = links.find(next); link != links.end())
                next = (next.parent_path() / link->second).lexically_normal();
        }
        if (next == path) break;
        path = std::move(next);
    }
    return path;
}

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
            files_.emplace_hint(files_.end(), prefix + entry.path, equals_disk(entry, index) ? "" : entry.object);
        }
        add_links(git, prefix, tree);

        std::vector<std::string> wanted;
        for (const GitEntry& entry : tree) {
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

    /// A link gets this tree's content of the file that it leads to in this tree.
    void add_links(const Git& git, const std::string& prefix, std::span<const GitEntry> tree) {
        std::vector<fs::path> paths;
        std::vector<std::string> blobs;
        for (const GitEntry& entry : tree) {
            if (entry.kind != GitEntry::Kind::link) continue;
            paths.emplace_back(top_ + prefix + entry.path);
            blobs.push_back(entry.object);
        }
        const std::vector<std::string> targets = git.contents_of(blobs);
        Links links;
        for (std::size_t i = 0; i < paths.size(); ++i) links.emplace(paths[i], targets[i]);
        for (const fs::path& link : paths) {
            const fs::path target = followed(link, links);
            const std::string path = from_top(link).value_or("");
            std::error_code dangling;
            if (fs::equivalent(link, target, dangling)) {
                if (has(target) && fs::is_regular_file(target, dangling)) files_.emplace(path, blob_of(target));
            } else if (const GitEntry* file = entry_at(target.lexically_relative(git.top()).generic_string(), tree);
                       file != nullptr && file->kind == GitEntry::Kind::file) {
                files_.emplace(path, file->object);
            }
        }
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
