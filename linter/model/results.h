#pragma once

#include <memory>
#include <string>
#include <vector>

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

    bool is_checked() const { return is_named && !kind.empty(); }
};

/// What a run has to tell: the one input of every report.
struct Results {
    /// Indexed by `FileId`.
    std::vector<ResultFile> files;
    /// Sorted by path, position and rule.
    std::vector<Finding> findings;
    std::vector<NotChecked> not_checked;

    const ResultFile& file(Location where) const { return files[index_of(where.file)]; }
    Position begin_of(Location where) const { return file(where).shown->position_of(where.span.begin); }
    Position end_of(Location where) const { return file(where).shown->position_of(where.span.end); }
};

}  // namespace loadlint
