#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/baseline_entry.h"
#include "model/finding.h"
#include "source/line_index.h"

namespace loadlint {

/// A file's text as it may be shown: decoded, with passwords masked.
struct ShownText {
    explicit ShownText(std::string masked) : text(std::move(masked)), lines(text) {}
    ShownText(const ShownText&) = delete;
    ShownText& operator=(const ShownText&) = delete;

    /// Clamped, since a file can change between being checked and being shown.
    Position position_of(std::uint32_t offset) const {
        return lines.position_of(std::min(offset, static_cast<std::uint32_t>(text.size())));
    }

    std::string text;
    LineIndex lines;
};

struct ResultFile {
    /// Relative to the working folder, with `/`.
    std::string path;
    /// Relative to the repository root, for CI servers. Equal to `path` outside a repository.
    std::string repository_path;
    /// Empty if the file is none of ours.
    std::string kind;
    bool is_export = false;
    /// Asked for by the user, as opposed to read for context.
    bool is_named = false;
    /// Present for every file that a finding points into.
    std::shared_ptr<const ShownText> shown;

    /// Why it, or a part of it, holds load logic or definitions that were not read.
    std::string unread;

    bool is_checked() const { return is_named && !kind.empty(); }
};

enum class SuppressedBy : std::uint8_t { comment, configuration, baseline };

constexpr std::string_view name_of(SuppressedBy by) {
    return by == SuppressedBy::comment ? "comment" : by == SuppressedBy::configuration ? "configuration" : "baseline";
}

struct SuppressedFinding {
    Finding finding;
    SuppressedBy by{};
    /// In the user's words. May be empty.
    std::string reason;

    static SuppressedFinding baselined(Finding finding) {
        return {std::move(finding), SuppressedBy::baseline, "in the baseline"};
    }
};

/// For code that treats a `Finding` and a `SuppressedFinding` alike.
template <class Item>
auto& finding_of(Item& item) {
    if constexpr (std::is_same_v<std::remove_const_t<Item>, SuppressedFinding>) {
        return item.finding;
    } else {
        return item;
    }
}

/// What a run has to tell: the one input of every report.
struct Results {
    /// Indexed by `FileId`. A file that was not asked for, and that no finding points into, is left blank.
    std::vector<ResultFile> files;
    /// Sorted by path, position and rule.
    std::vector<Finding> findings;
    std::vector<NotChecked> not_checked;
    /// They never fail the gate. Sorted like `findings`. They have positions only after `load_suppressed_texts`.
    std::vector<SuppressedFinding> suppressed;
    /// Baseline entries that match no finding. Only a whole run lists them.
    std::vector<BaselineEntry> stale_entries;

    /// Findings that no report shows, since their file has too many. A new baseline lists them.
    std::vector<Finding> past_limit;

    /// The suppressed ones too, last.
    template <class Visit>
    void for_each_finding(Visit visit) {
        for (Finding& finding : findings) visit(finding);
        for (SuppressedFinding& item : suppressed) visit(item.finding);
    }

    const ResultFile& file(Location where) const { return files[index_of(where.file)]; }
    Position begin_of(Location where) const { return file(where).shown->position_of(where.span.begin); }
    Position end_of(Location where) const { return file(where).shown->position_of(where.span.end); }
};

}  // namespace loadlint
