#pragma once

#include <chrono>
#include <map>
#include <optional>

#include "engine/workspace.h"
#include "lsp/document.h"
#include "model/results.h"

namespace loadlint::lsp {

/// A project in which the editor has files open. Keeps their marks equal to what `check` finds in the same text.
class OpenProject {
public:
    explicit OpenProject(Site site) : site_(std::move(site)) {}

    /// By path, relative to the root.
    std::map<std::string, Document> documents;

    const Site& site() const { return site_; }
    /// Null while the configuration is faulty.
    const Workspace* workspace() const { return workspace_ ? &*workspace_ : nullptr; }

    void open(const std::string& path, Document document);
    void edited(const std::string& path);
    void close(const std::string& path);
    /// Takes any path; one outside the project changes nothing.
    void changed_on_disk(const std::filesystem::path& file, bool is_created_or_deleted);

    /// Brings the marks up to date. Where the project's rules take too long for a keystroke, their marks are only moved
    /// with the text, and `is_settled` is false until this is called with `in_full`.
    /// Throws `UsageError` when it finds the configuration faulty, once.
    void update_marks(bool in_full, PositionUnit unit);
    bool is_changed() const { return is_changed_; }
    bool is_settled() const { return is_settled_; }

private:
    using Stamps = std::vector<std::filesystem::file_time_type>;

    void load();
    void enlist(const std::string& path, Document& document);
    Stamps stamps_of_settings() const;
    void take_marks(const Results& results, PositionUnit unit);

    Site site_;
    std::optional<Workspace> workspace_;
    bool must_load_ = true;
    Stamps loaded_stamps_;
    bool is_changed_ = false;
    bool is_settled_ = true;
    std::chrono::steady_clock::duration last_full_time_{};
};

}  // namespace loadlint::lsp
