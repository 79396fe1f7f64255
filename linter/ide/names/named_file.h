#pragma once

#include <optional>
#include <vector>

#include "ide/names/mention.h"

namespace loadlint::ide {

/// A file that questions are asked about, with what each name in it means. Valid as long as a `BoundFile` is.
class NamedFile {
public:
    NamedFile(const Workspace& workspace, FileId id) : workspace_(workspace), bound_(workspace, id) {}

    const Workspace& workspace() const { return workspace_; }
    const SymbolIndex& symbols() const { return workspace_.symbols(); }
    const BoundFile& bound() const { return bound_; }
    FileId id() const { return bound_.id(); }
    std::string_view text() const { return bound_.text(); }

    /// By their spans, none of which is empty; uses come before definitions.
    const std::vector<Mention>& mentions() const;
    /// Those of the shortest name that holds `offset`, or else ends there.
    List<Mention> mentions_at(std::uint32_t offset) const;

private:
    const Workspace& workspace_;
    BoundFile bound_;
    mutable std::optional<std::vector<Mention>> mentions_;
};

}  // namespace loadlint::ide
