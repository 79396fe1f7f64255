#pragma once

#include <functional>
#include <optional>
#include <string>

#include "model/project.h"

namespace loadlint {

/// Two revisions of one project, for the rules on changes. Findings lie in the files of `after`.
struct Change {
    const Project& before;
    const Project& after;
    /// The file of `after` at the path of one of `before`. For a deleted file that defined a table, it is a stand-in
    /// with the old text, which findings can point into.
    std::function<std::optional<FileId>(FileId old)> successor_of;
    std::function<bool(FileId file)> is_stand_in;
    std::function<std::string(FileId old)> text_before;
    std::function<std::string(FileId file)> text_after;
    /// A hook is judging one commit, which may be only a part of the whole change.
    bool is_hook = false;
};

}  // namespace loadlint
