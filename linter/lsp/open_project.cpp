#include "lsp/open_project.h"

#include <algorithm>

#include "engine/file_walk.h"
#include "engine/project_step.h"
#include "lsp/locator.h"
#include "readers/read_file.h"
#include "source/unicode.h"

namespace loadlint::lsp {
namespace {

namespace fs = std::filesystem;

/// The editor has decoded the file already. A byte-order mark says so, whatever encoding its header names.
std::string bytes_of(const Document& document) {
    return std::string(utf8_byte_order_mark) + document.text;
}

}  // namespace

void OpenProject::note_change() {
    is_changed_ = must_refresh_ = true;
    named_.reset();
}

void OpenProject::open(const std::string& path, Document document) {
    Document& added = documents[path] = std::move(document);
    note_change();
    if (workspace_) enlist(path, added);
}

void OpenProject::enlist(const std::string& path, Document& document) {
    document.file = workspace_->configuration_id();
    if (site_.root / path != site_.configuration_file) {
        document.file.reset();
        if (!may_be_ours(path) || is_excluded(workspace_->configuration().exclude, path)) return;
        document.file = workspace_->update(path, bytes_of(document));
    }
    workspace_->set_named(*document.file, true);
}

void OpenProject::edited(const std::string& path) {
    const Document& document = documents.at(path);
    is_changed_ = true;
    named_.reset();
    if (!workspace_ || !document.file || document.file == workspace_->configuration_id()) return;
    workspace_->update(*document.file, bytes_of(document));
    edited_.insert(*document.file);
}

void OpenProject::close(const std::string& path) {
    const std::optional<FileId> file = documents.at(path).file;
    documents.erase(path);
    note_change();
    if (!workspace_ || !file) return;
    workspace_->set_named(*file, false);
    changed_on_disk(site_.root / path, !fs::exists(site_.root / path));
}

void OpenProject::changed_on_disk(const fs::path& file, bool is_created_or_deleted) {
    const std::string path = file.lexically_relative(site_.root).generic_string();
    if (path.empty() || path.starts_with("../") || documents.contains(path)) return;
    note_change();
    if (is_created_or_deleted || !workspace_ || file.filename() == ".gitignore") must_load_ = true;
    if (must_load_ || !workspace_ || !may_be_ours(path)) return;
    if (std::ranges::count(workspace_->files(), path, &WorkspaceFile::path) > 0) workspace_->update(path, std::nullopt);
}

/// Not every editor watches files, so the configuration and the baseline are looked at before each answer.
OpenProject::Stamps OpenProject::stamps_of_settings() const {
    std::error_code missing;
    Stamps stamps{fs::last_write_time(site_.root / configuration_file_name, missing)};
    if (workspace_ && !workspace_->configuration().baseline.empty()) {
        stamps.push_back(fs::last_write_time(site_.root / workspace_->configuration().baseline, missing));
    }
    return stamps;
}

void OpenProject::load() {
    must_load_ = false;
    must_refresh_ = true;
    named_.reset();
    workspace_.reset();
    for (auto& [path, document] : documents) document.markers.clear();
    loaded_stamps_ = stamps_of_settings();
    const fs::path configuration = site_.root / configuration_file_name;
    site_.configuration_file = fs::exists(configuration) ? std::optional(configuration) : std::nullopt;

    workspace_.emplace(site_, WorkspaceOptions{.stops_at_nested_projects = true});
    loaded_stamps_ = stamps_of_settings();
    workspace_->refresh();
    workspace_->save_cache();
    for (auto& [path, document] : documents) enlist(path, document);
    is_changed_ = true;
}

void OpenProject::catch_up(Freshness freshness) {
    if (must_load_ || loaded_stamps_ != stamps_of_settings()) load();
    if (!workspace_ || (!must_refresh_ && (edited_.empty() || freshness == Freshness::while_typing))) return;
    named_.reset();
    workspace_->refresh();
    must_refresh_ = false;
    edited_.clear();
}

const ide::NamedFile* OpenProject::named_file(const Document& document) {
    if (!workspace_ || !document.file) return nullptr;
    if (!named_ || named_->id() != document.file) named_.emplace(*workspace_, *document.file);
    return &*named_;
}

/// An edit that moves a definition has the whole project indexed again, so that waits for a pause where it can. Only
/// SQL can wait: a model's findings take their places from the index.
void OpenProject::check_edited_files() {
    const auto is_sql = [&](FileId file) { return workspace_->file(file).result.kind == "hana-sql"; };
    if (!std::ranges::all_of(edited_, is_sql)) return catch_up(Freshness::current);
    for (const FileId file : edited_) workspace_->recheck(file);
}

void OpenProject::update_markers(bool in_full, PositionUnit unit) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds time_for_a_keystroke(10);
    // Set first, so that a faulty configuration, for which `catch_up` throws, is not tried again and again.
    is_changed_ = false;
    is_settled_ = true;
    catch_up(Freshness::while_typing);
    // Loading counts as a change.
    is_changed_ = false;
    if (!workspace_) return;

    is_settled_ = in_full || last_full_time_ < time_for_a_keystroke;
    if (!is_settled_) {
        check_edited_files();
        return take_markers(judge_files_alone(*workspace_), unit);
    }
    const Clock::time_point start = Clock::now();
    catch_up(Freshness::current);
    take_markers(judge(*workspace_, workspace_->link()), unit);
    last_full_time_ = Clock::now() - start;
}

void OpenProject::take_markers(const Results& results, PositionUnit unit) {
    std::map<FileId, Document*> open;
    for (auto& [path, document] : documents) {
        if (document.file) open[*document.file] = &document;
        std::erase_if(document.markers, [&](const Marker& marker) {
            return is_settled_ || require_rule(marker.finding.rule).rule->check_project == nullptr;
        });
    }

    Locator locator(*this, unit);
    const auto information = [&](Location where, const std::string& message) -> Value {
        return {{"location", locator.location_of(where)}, {"message", valid_utf8(message)}};
    };
    const auto add = [&](Location where, Marker marker) {
        std::vector<Marker>& markers = open.at(where.file)->markers;
        const auto is_same = [&](const Marker& old) {
            return old.span == marker.span && old.finding.rule == marker.finding.rule;
        };
        if (!is_settled_) std::erase_if(markers, is_same);
        markers.push_back(std::move(marker));
    };

    for (const Finding& finding : results.findings) {
        Value related = Value::array();
        for (const Related& place : finding.related) {
            related.push_back(information(place.where, place.message));
            if (place.where.file == finding.where.file || !open.contains(place.where.file)) continue;
            add(place.where,
                {place.where.span, finding, true, Value::array({information(finding.where, "the finding")})});
        }
        if (open.contains(finding.where.file))
            add(finding.where, {finding.where.span, finding, false, std::move(related)});
    }
}

}  // namespace loadlint::lsp
