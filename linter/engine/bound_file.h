#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/workspace.h"
#include "semantic/binder.h"

namespace loadlint {

/// One file, read and bound on demand, with its trees kept. Valid until the workspace's next `update` or `refresh`.
/// A file that cannot be read has no routines. Several threads may each make their own.
class BoundFile {
public:
    BoundFile(const Workspace& workspace, FileId id);
    /// With `text`, whose passwords are masked, in place of the file's own.
    BoundFile(const Workspace& workspace, FileId id, std::string text);

    FileId id() const { return model_.id; }
    std::string_view text() const { return text_; }
    const FileModel& model() const { return model_; }
    const std::deque<Routine>& routines() const { return model_.routines; }
    /// The tree of a view or routine that this file defines, or null.
    const Routine* routine_of(const Symbol& symbol) const;

private:
    std::string text_;
    FileModel model_;
    std::optional<Binder> binder_;
};

/// As `Workspace::text_of`, but empty if the file cannot be read.
std::string text_or_nothing(const Workspace& workspace, FileId id);

/// The files whose code names one of `symbols`, by any name, in rising order. No file is read for this.
std::vector<FileId> files_that_name(const Workspace& workspace, std::span<const Symbol* const> symbols);

}  // namespace loadlint
