#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/workspace.h"
#include "model/results.h"

namespace loadlint {

/// What the places of two findings can have in common. Each bit but the last stands for one hash of a
/// `BaselineEntry::context`, in their order. A whole export counts as one statement.
enum Likeness : unsigned {
    same_line = 1,
    same_above = 2,
    same_below = 4,
    same_statement = 8,
    same_start = 16,
    /// The statement's first word and first table.
    same_subject = 32,
    same_path = 64,
};

/// The sets of `Likeness` bits that prove a fault to be one that was seen before, and not another like it. The surest
/// comes first.
inline constexpr unsigned proofs[] = {
    same_path | same_statement | same_line | same_above | same_below,
    same_path | same_statement | same_line | same_above,
    same_path | same_statement | same_line | same_below,
    same_path | same_statement | same_line,
    same_path | same_statement,
    // The statement was edited.
    same_path | same_line | same_start,
    same_path | same_line | same_above,
    same_path | same_subject | same_line | same_below,
    same_path | same_subject | same_above | same_below,
    // It has moved to another file.
    same_statement,
    same_line | same_start,
};

/// Equal for two places that have `likeness` in common.
std::string likeness_key(unsigned likeness, std::string_view path, std::string_view context);

/// The `BaselineEntry::context` of each of the findings that `indexes` names. Loads the texts of their files.
std::vector<std::string> contexts_of(std::span<const std::size_t> indexes, const Workspace& workspace,
                                     Results& results);
/// The same for all of `results.findings`.
std::vector<std::string> contexts_of(const Workspace& workspace, Results& results);

}  // namespace loadlint
