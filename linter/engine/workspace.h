#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/adoption/baseline.h"
#include "engine/config/configuration.h"
#include "engine/file_step.h"
#include "engine/result_cache.h"
#include "engine/rule_set.h"
#include "engine/site.h"
#include "model/project.h"

namespace loadlint {

class Workspace;

struct WorkspaceOptions {
    std::vector<std::filesystem::path> paths{"."};
    /// In place of the project's loadlint.toml.
    std::optional<std::filesystem::path> configuration_file;
    std::vector<std::string> select;
    std::vector<std::string> ignore;
    /// Overrides the configuration.
    HanaTarget hana_target = HanaTarget::unset;
    /// 0: one a core.
    unsigned jobs = 0;
    /// In place of the configured baseline.
    std::optional<std::filesystem::path> baseline_file;
    /// Off when a baseline is about to be written.
    bool reads_baseline = true;
    /// Off with `--no-cache`: neither read nor write the cache.
    bool uses_cache = true;
    /// Leaves out the subfolders that have a loadlint.toml of their own; `nested_projects` lists them.
    bool stops_at_nested_projects = false;
    /// Called from the threads of `refresh`, after each file.
    std::function<void(std::size_t done, std::size_t total)> on_progress;
    /// Where `paths` are looked up.
    std::shared_ptr<const FileSource> source = disk_files();
    /// For a base revision: the current revision's projects. The one at the same root shares its cache, and lends its
    /// configuration or baseline if the base's own is broken.
    std::span<const Workspace> successors;
};

/// What one project check said.
struct RuleAnswers {
    std::vector<Finding> findings;
    std::vector<NotChecked> not_checked;
};

struct WorkspaceFile {
    /// Relative to the project root, with `/`.
    std::string path;
    ScopeId scope{};
    /// Asked for by the user, as opposed to read for context.
    bool is_named = false;
    /// `result` is not yet that of the file's current text.
    bool is_stale = true;
    /// Stands in for the file of the site's source: an editor's buffer, or standard input.
    std::optional<std::string> unsaved_bytes;
    FileResult result;
    /// Changes with what the file gives to the symbol index.
    std::uint64_t index_digest = 0;
    /// Only the base revision has it. It is here for findings to point into, and rules see nothing of it.
    bool is_deleted = false;
};

/// A project's configuration and files, and what the per-file step found in each.
class Workspace {
public:
    /// Finds the project and its files, and reads none but the configuration and the baseline. Throws `UsageError`.
    explicit Workspace(const WorkspaceOptions& options);
    /// For a site that is already found. `options.paths` and `options.configuration_file` are not used.
    Workspace(Site site, const WorkspaceOptions& options);

    const Site& site() const { return site_; }
    const Configuration& configuration() const { return configuration_; }
    const Settings& settings_of(ScopeId scope) const;
    const RuleSet& rules() const { return rules_; }
    unsigned jobs() const { return jobs_; }
    const Baseline& baseline() const { return baseline_; }
    std::optional<FileId> configuration_id() const { return configuration_id_; }
    /// Relative to the root.
    const std::vector<std::string>& nested_projects() const { return nested_projects_; }
    /// Whether folders were given that hold all of the project. Needs a `refresh` first.
    bool is_whole_run() const;
    /// Indexed by `FileId`. The configuration file, if there is one, is among them.
    const std::vector<WorkspaceFile>& files() const { return files_; }
    const WorkspaceFile& file(FileId id) const { return files_[index_of(id)]; }

    /// Adds the file if it is new. With no bytes, it is read from its source again.
    FileId update(std::string_view path, std::optional<std::string> unsaved_bytes);
    void update(FileId id, std::optional<std::string> unsaved_bytes);
    /// A `refresh` must follow.
    void add_deleted(std::string path, std::string old_bytes);
    /// For an editor, whose open files are the ones asked for.
    void set_named(FileId id, bool is_named) { files_[index_of(id)].is_named = is_named; }
    /// Indexes every stale file. Then binds and checks those, and the files whose names have changed their meaning.
    void refresh();
    /// For a keystroke: checks one updated file against the definitions of the last `refresh`. It stays stale, and
    /// keeps its old facts.
    void recheck(FileId id);
    /// Valid until the next `update` or `refresh`.
    Project link() const;
    const SymbolIndex& symbols() const { return *symbols_; }
    /// Runs the project checks in parallel. The answers are in the order of the rules. `project` is what `link` gave.
    std::vector<RuleAnswers> run_project_checks(const Project& project) const;
    /// Moves the file checks' findings out, which leaves the workspace without them.
    std::vector<RuleAnswers> take_file_answers();
    /// Leaves what was found for the next run.
    void save_cache() const;

    /// As a message spells it.
    std::string shown_path_of(FileId id) const;
    /// Throws `ReadError`.
    std::string bytes_of(FileId id) const;
    /// As readers and reports see it. Throws `ReadError`.
    std::string text_of(FileId id) const;

private:
    /// What the index step hands on to the bind step.
    struct FirstRead {
        /// Taken before the text is read, so that a change in between cannot hide behind it.
        std::optional<platform::FileStamp> stamp;
        /// The file's key in the cache, if the cache is to be used.
        std::optional<ResultCache::ContentKey> content;
        /// Nothing if the file must be read again.
        std::optional<std::string> text;
    };

    WorkspaceFile& add(std::string path);
    FileInput input_of(FileId id) const;
    /// Calls `step`, and turns its failure to read the file into a result.
    FileResult guarded(FileId id, const std::function<FileResult()>& step) const;
    FileResult index(FileId id, FirstRead& read) const;
    /// Uses up the text of `read`.
    FileResult bind(FileId id, FirstRead& read) const;
    /// Null if none is used.
    ResultCache* cache() const { return cache_.valid() ? cache_.get().get() : nullptr; }
    /// Nothing unless it can vouch for the file's content.
    std::optional<platform::FileStamp> settled_stamp_of(FileId id) const;
    ResultCache::FileKey key_of(FileId id) const;
    std::vector<ProjectFile> project_files() const;
    void build_index();

    Site site_;
    Configuration configuration_;
    RuleSet rules_;
    unsigned jobs_;
    /// Loaded while the files are listed and stamped. Not valid if none is used. The files' facts point into it.
    std::shared_future<std::shared_ptr<ResultCache>> cache_;
    Revision revision_;
    /// Of the settings and the rules, by scope.
    std::vector<std::uint64_t> settings_digests_;
    decltype(WorkspaceOptions::on_progress) on_progress_;
    Baseline baseline_;
    std::optional<FileId> configuration_id_;
    std::vector<std::string> nested_projects_;
    std::vector<WorkspaceFile> files_;
    std::unique_ptr<const Project> definitions_;
    std::unique_ptr<const SymbolIndex> symbols_;
    ResultCache::IndexKey index_key_{};
};

/// Null if none has that root.
const Workspace* workspace_at(const std::filesystem::path& root, std::span<const Workspace> workspaces);

}  // namespace loadlint
