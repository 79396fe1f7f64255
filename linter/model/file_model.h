#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "model/facts.h"
#include "model/finding.h"
#include "model/settings.h"
#include "model/syntax/routine.h"
#include "source/arena.h"

namespace loadlint {

/// A place where code does not parse.
struct SyntaxFault {
    Span span;
    std::string object;
    /// Says what was expected.
    std::string message;
};

/// One file as a reader understood it and as file checks see it. Only `facts` and `gaps` outlive the per-file step.
struct FileModel {
    FileId id{};
    /// Relative to the project root, with `/`.
    std::string_view path;
    /// Decoded, with passwords masked.
    std::string_view text;
    const Settings* settings = nullptr;

    /// Set by the reader that recognises the file, such as "datasphere-schedules". Empty: none of ours.
    std::string kind;
    /// Written by a system, not by hand: never fixed, and equal copies of its objects give one finding.
    bool is_export = false;

    Facts facts;
    Arena arena;
    std::deque<Routine> routines;
    std::vector<SyntaxFault> syntax_faults;
    /// The comments of code in the file, for suppressions.
    std::vector<Span> comments;
    /// Parts that the reader could not understand. `rule` names a rule that is blind there.
    std::vector<NotChecked> gaps;

    Location at(Span span) const { return {id, span}; }
};

}  // namespace loadlint
