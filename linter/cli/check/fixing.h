#pragma once

#include <string>

#include "cli/commands.h"

namespace loadlint {

/// Carries out `--fix` or `--diff`, one project at a time, and tells of it on standard error.
class Fixing {
public:
    Fixing(const CheckCommand& command, Console& console) : command_(command), console_(console) {}

    /// Leaves the workspace refreshed, with the text that its files have afterwards.
    void apply(Workspace& workspace);
    void sum_up() const;

    const std::string& diff() const { return diff_; }
    /// A file could not be written. The others were.
    bool has_failed() const { return has_failed_; }

private:
    const CheckCommand& command_;
    Console& console_;
    std::string diff_;
    std::vector<std::string> remarks_;
    std::size_t fix_count_ = 0;
    std::size_t file_count_ = 0;
    bool has_failed_ = false;
};

}  // namespace loadlint
