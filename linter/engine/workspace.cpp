#include "engine/workspace.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "engine/file_walk.h"
#include "engine/unread_definitions.h"
#include "model/hdi.h"
#include "readers/read_file.h"
#include "source/encoding.h"
#include "source/errors.h"
#include "source/files.h"
#include "source/git_leftovers.h"
#include "source/glob.h"
#include "source/hash.h"
#include "source/parallel.h"

namespace loadlint {
namespace {

/// Of the texts that are kept from the index step for the bind step. The others are read again.
constexpr std::size_t most_kept_bytes = std::size_t{16} << 20U;

/// A file that an option names need not be tracked.
std::string read_named(const Site& site, const std::filesystem::path& file) {
    const std::filesystem::path path = std::filesystem::absolute(file);
    return site.source->has(path) ? site.source->read(path) : read_bytes(file);
}

Configuration configuration_for(const Site& site, HanaTarget target) {
    Configuration configuration;
    if (site.configuration_file) {
        const std::string name = as_seen_from_here(*site.configuration_file);
        try {
            const std::string text = decode_text(read_named(site, *site.configuration_file)).text;
            require_no_git_leftovers(text);
            configuration = parse_configuration(text, name);
        } catch (const ReadError& error) {
            throw UsageError(fmt::format("cannot read {}: {}", name, error.what()));
        }
    }
    if (target != HanaTarget::unset) {
        configuration.settings.hana_target = target;
        for (ScopeEntry& scope : configuration.scopes) scope.settings.hana_target = target;
    }
    return configuration;
}

Baseline baseline_for(const Site& site, const Configuration& configuration, const WorkspaceOptions& options) {
    if (!options.reads_baseline) return {};
    if (options.baseline_file) {
        return {*options.baseline_file, site.root, [&](const auto& file) { return read_named(site, file); }};
    }
    if (configuration.baseline.empty()) return {};
    return {site.configuration_file->parent_path() / configuration.baseline, site.root,
            [&](const auto& file) { return site.source->read(file); }};
}

/// A base revision cannot be mended, so its faulty configuration or baseline must not stop the run.
template <class Value, class Read>
Value read_or_borrow(const Site& site, const WorkspaceOptions& options, const Value& (Workspace::*borrow)() const,
                     Read read) {
    try {
        return read();
    } catch (const UsageError&) {
        if (options.successors.empty()) throw;
        const Workspace* successor = workspace_at(site.root, options.successors);
        return successor != nullptr ? (successor->*borrow)() : Value{};
    }
}

std::uint64_t index_digest_of(const FileResult& indexed) {
    std::uint64_t digest = 0;
    for (const Facts* facts : {&indexed.definitions, &indexed.facts}) {
        for (const Facts::Packed& packed : facts->by_type)
            digest = hash_of(packed.bytes.view(), digest ^ static_cast<std::uint64_t>(packed.type));
    }
    return digest;
}

}  // namespace

Workspace::Workspace(const WorkspaceOptions& options)
    : Workspace(find_site(options.paths, options.configuration_file, options.source), options) {}

Workspace::Workspace(Site site, const WorkspaceOptions& options)
    : site_(std::move(site)),
      configuration_(read_or_borrow(site_, options, &Workspace::configuration,
                                    [&] { return configuration_for(site_, options.hana_target); })),
      rules_(configuration_, options.select, options.ignore),
      jobs_(options.jobs),
      revision_(options.successors.empty() ? Revision::current : Revision::base),
      on_progress_(options.on_progress),
      baseline_(read_or_borrow(site_, options, &Workspace::baseline,
                               [&] { return baseline_for(site_, configuration_, options); })) {
    // A few loose files are checked faster than a cache is opened, and would push the folder's others out of it.
    if (options.uses_cache && (site_.is_project || !site_.folders.empty())) {
        if (const Workspace* successor = workspace_at(site_.root, options.successors)) {
            cache_ = successor->cache_;
        } else {
            cache_ = std::async(jobs_ == 1 ? std::launch::deferred : std::launch::async, ResultCache::open, site_.root,
                                rules_);
        }
        for (std::uint32_t scope = 0; scope <= configuration_.scopes.size(); ++scope)
            settings_digests_.push_back(hash_of(rules_.names(), serialise::digest_of(settings_of(ScopeId{scope}))));
    }
    FoundFiles found = find_files(site_, {configuration_.exclude, options.stops_at_nested_projects});
    nested_projects_ = std::move(found.nested_projects);
    files_.reserve(found.paths.size() + 1);
    for (std::string& path : found.paths) add(std::move(path));
    if (!site_.configuration_file) return;

    configuration_id_ = FileId{static_cast<std::uint32_t>(files_.size())};
    WorkspaceFile& file = add(site_.configuration_file->lexically_relative(site_.root).generic_string());
    file.is_stale = false;
    for (const ConfiguredSchedule& schedule : configuration_.schedules) file.result.facts.add(schedule);
    if (!found.excluded.empty()) file.result.definitions.add(ExcludedPaths{{}, std::move(found.excluded)});
    file.index_digest = index_digest_of(file.result);
}

bool Workspace::is_whole_run() const {
    const auto is_left_out = [](const WorkspaceFile& file) {
        return !file.is_named && (!file.result.kind.empty() || !file.result.facts.by_type.empty());
    };
    return !site_.folders.empty() && std::ranges::none_of(files_, is_left_out);
}

WorkspaceFile& Workspace::add(std::string path) {
    const std::vector<ScopeEntry>& scopes = configuration_.scopes;
    const auto scope =
        std::ranges::find_if(scopes, [&](const ScopeEntry& entry) { return glob_covers(entry.path, path); });
    const auto number = static_cast<std::uint32_t>(scope == scopes.end() ? 0 : scope - scopes.begin() + 1);
    const bool is_named = site_.names(path);
    return files_.emplace_back(WorkspaceFile{std::move(path), ScopeId{number}, is_named});
}

const Settings& Workspace::settings_of(ScopeId scope) const {
    const std::size_t number = index_of(scope);
    return number == 0 ? configuration_.settings : configuration_.scopes[number - 1].settings;
}

FileId Workspace::update(std::string_view path, std::optional<std::string> unsaved_bytes) {
    const auto known = std::ranges::find(files_, path, &WorkspaceFile::path);
    WorkspaceFile& file = known != files_.end() ? *known : add(std::string(path));
    const FileId id{static_cast<std::uint32_t>(&file - files_.data())};
    update(id, std::move(unsaved_bytes));
    return id;
}

void Workspace::update(FileId id, std::optional<std::string> unsaved_bytes) {
    WorkspaceFile& file = files_[index_of(id)];
    file.unsaved_bytes = std::move(unsaved_bytes);
    file.is_stale = may_be_ours(file.path);
}

void Workspace::add_deleted(std::string path, std::string old_bytes) {
    WorkspaceFile& file = add(std::move(path));
    file.unsaved_bytes = std::move(old_bytes);
    file.is_deleted = true;
    file.is_stale = false;
}

std::string Workspace::shown_path_of(FileId id) const {
    return as_seen_from_here((site_.root / file(id).path).lexically_normal());
}

std::string Workspace::bytes_of(FileId id) const {
    return file(id).unsaved_bytes ? *file(id).unsaved_bytes : site_.source->read(site_.root / file(id).path);
}

std::string Workspace::text_of(FileId id) const {
    return readable_text(bytes_of(id), settings_of(file(id).scope));
}

FileInput Workspace::input_of(FileId id) const {
    return {id, file(id).path, &settings_of(file(id).scope)};
}

FileResult Workspace::guarded(FileId id, const std::function<FileResult()>& step) const {
    const auto unreadable = [&](const ReadError& error) {
        return unreadable_if_ours(input_of(id), site_.root / file(id).path, error, rules_);
    };
    try {
        return step();
    } catch (const ReadError& error) {
        return unreadable(error);
    } catch (const std::bad_alloc&) {
        return unreadable(ReadError({}, "there is not enough memory for it"));
    }
}

ResultCache::FileKey Workspace::key_of(FileId id) const {
    return ResultCache::FileKey{hash_of(file(id).path, settings_digests_[index_of(file(id).scope)])};
}

std::optional<platform::FileStamp> Workspace::settled_stamp_of(FileId id) const {
    const std::filesystem::path path = site_.root / file(id).path;
    const auto stamp = site_.source->blob_of(path).empty() ? platform::stamp_of(path) : std::nullopt;
    return stamp && ResultCache::is_settled(*stamp) ? stamp : std::nullopt;
}

FileResult Workspace::index(FileId id, FirstRead& read) const {
    auto& [stamp, content, text] = read;
    // The cache frees nothing, so it serves the first refresh alone: an editor's would fill the memory.
    if (cache() == nullptr || symbols_ || file(id).unsaved_bytes)
        return index_text(input_of(id), text.emplace(text_of(id)), rules_);

    if (stamp) content = cache()->content_with(key_of(id), *stamp);
    if (auto known = content ? cache()->indexed(*content, id) : std::nullopt) return std::move(*known);

    content = ResultCache::content_key(key_of(id), text.emplace(text_of(id)));
    if (stamp) cache()->put_content(key_of(id), *stamp, *content);
    if (auto known = cache()->indexed(*content, id)) return std::move(*known);
    return cache()->put_indexed(*content, id, index_text(input_of(id), *text, rules_));
}

FileResult Workspace::bind(FileId id, FirstRead& read) const {
    const std::optional<ResultCache::ContentKey> content = read.content;
    if (auto known = content ? cache()->bound(*content, id, *symbols_, index_key_) : std::nullopt)
        return std::move(*known);
    const std::string text = read.text ? std::move(*read.text) : text_of(id);
    FileResult result = check_text(input_of(id), text, rules_, symbols_.get());
    // The file may have changed between the two steps.
    if (!content || content != ResultCache::content_key(key_of(id), text)) return result;
    return cache()->put_bound(*content, revision_, id, index_key_, result);
}

void Workspace::build_index() {
    symbols_.reset();
    definitions_ = std::make_unique<const Project>(project_files());
    symbols_ = std::make_unique<const SymbolIndex>(*definitions_, jobs_);
    if (cache() == nullptr) return;
    std::uint64_t digest = 0;
    for (const WorkspaceFile& file : files_)
        digest = hash_of(file.path, digest + file.index_digest + settings_digests_[index_of(file.scope)]);
    index_key_ = ResultCache::IndexKey{digest};
}

void Workspace::refresh() {
    std::vector<FileId> stale;
    for (std::uint32_t id = 0; id < files_.size(); ++id) {
        if (files_[id].is_stale) stale.push_back(FileId{id});
    }
    std::atomic<bool> must_index = !symbols_ || definitions_->files().size() != files_.size();
    if (stale.empty() && !must_index) return;
    std::atomic<std::size_t> done = 0;
    const auto count_one = [&] {
        if (on_progress_) on_progress_(++done, stale.size() + files_.size());
    };

    std::vector<FirstRead> reads(files_.size());
    for_each_in_parallel(cache_.valid() && !symbols_ ? stale.size() : 0, jobs_for_small_tasks(stale.size(), jobs_),
                         [&](std::size_t i) { reads[index_of(stale[i])].stamp = settled_stamp_of(stale[i]); });
    std::atomic<std::size_t> kept_bytes = 0;
    for_each_in_parallel(stale.size(), jobs_, [&](std::size_t i) {
        const FileId id = stale[i];
        WorkspaceFile& file = files_[index_of(id)];
        FirstRead& read = reads[index_of(id)];
        FileResult result = guarded(id, [&] { return index(id, read); });
        if (read.text && (!result.awaits_binding || (kept_bytes += read.text->size()) > most_kept_bytes))
            read.text.reset();
        const std::uint64_t digest = index_digest_of(result);
        if (std::exchange(file.index_digest, digest) == digest) {
            result.definitions = std::move(file.result.definitions);
        } else {
            must_index = true;
        }
        file.result = std::move(result);
        count_one();
    });

    if (must_index) build_index();

    // What gives another database's script away may stand in the statements that the index step passes over.
    std::vector<char> is_foreign(files_.size());
    for_each_in_parallel(files_.size(), must_index || stale.size() > 1 ? jobs_ : 1, [&](std::size_t i) {
        const FileId id{static_cast<std::uint32_t>(i)};
        FileResult& result = files_[i].result;
        const bool may_differ = std::exchange(files_[i].is_stale, false) || must_index;
        if (may_differ && (result.awaits_binding || !result.dependencies.still_hold(*symbols_, id))) {
            FileResult bound = guarded(id, [&] { return bind(id, reads[i]); });
            is_foreign[i] = static_cast<char>(bound.kind.empty() && !bound.unread.empty());
            // The index points into the definitions, and moving keeps them where they are.
            bound.definitions = std::move(result.definitions);
            result = std::move(bound);
        }
        count_one();
    });

    if (std::ranges::count(is_foreign, 1) == 0) return;
    symbols_.reset();
    for (std::uint32_t i = 0; i < files_.size(); ++i) {
        if (is_foreign[i] == 0) continue;
        FileResult unread{.unread = files_[i].result.unread};
        unread.definitions.add(definitions_of_unread(FileId{i}, unread.unread));
        const std::optional<ResultCache::ContentKey>& content = reads[i].content;
        files_[i].result = content ? cache()->put_indexed(*content, FileId{i}, unread) : std::move(unread);
        files_[i].index_digest = index_digest_of(files_[i].result);
    }
    refresh();
}

void Workspace::recheck(FileId id) {
    FileResult& result = files_[index_of(id)].result;
    FileResult bound =
        guarded(id, [&] { return check_text(input_of(id), text_of(id), rules_.without_collectors(), symbols_.get()); });
    bound.facts = std::move(result.facts);
    bound.definitions = std::move(result.definitions);
    result = std::move(bound);
}

std::vector<ProjectFile> Workspace::project_files() const {
    std::vector<ProjectFile> linked;
    linked.reserve(files_.size());
    for (const WorkspaceFile& file : files_) {
        linked.push_back({file.is_deleted ? std::string_view{} : file.path, file.scope, &settings_of(file.scope),
                          &file.result.facts, &file.result.definitions});
    }
    return linked;
}

Project Workspace::link() const {
    return Project(project_files(), symbols_.get());
}

std::vector<RuleAnswers> Workspace::run_project_checks(const Project& project) const {
    std::vector<const RuleEntry*> entries;
    for (const RuleSet::Active& active : rules_.active()) {
        if (active.entry->rule->check_project != nullptr) entries.push_back(active.entry);
    }
    std::vector<RuleAnswers> all(entries.size());
    constexpr std::size_t files_worth_threads = 100;
    for_each_in_parallel(entries.size(), files_.size() < files_worth_threads ? 1 : jobs_, [&](std::size_t turn) {
        // From the end, where the slowest stand: the watermark rules.
        const std::size_t index = entries.size() - 1 - turn;
        const RuleEntry& entry = *entries[index];
        Report report(entry.name, all[index].findings, all[index].not_checked);
        entry.rule->check_project(project, report);
    });
    return all;
}

std::vector<RuleAnswers> Workspace::take_file_answers() {
    std::vector<RuleAnswers> all;
    for (WorkspaceFile& file : files_) {
        if (!file.result.findings.empty()) all.push_back({std::exchange(file.result.findings, {})});
    }
    return all;
}

void Workspace::save_cache() const {
    if (cache() != nullptr) cache()->save();
}

const Workspace* workspace_at(const std::filesystem::path& root, std::span<const Workspace> workspaces) {
    const auto found =
        std::ranges::find_if(workspaces, [&](const Workspace& workspace) { return workspace.site().root == root; });
    return found == workspaces.end() ? nullptr : &*found;
}

}  // namespace loadlint
