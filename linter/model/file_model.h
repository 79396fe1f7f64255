#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "model/facts.h"
#include "model/finding.h"
#include "model/gap.h"
#include "model/settings.h"
#include "model/syntax/routine.h"
#include "source/arena.h"

namespace loadlint {

class FileSymbols;

/// A place where code does not parse.
struct SyntaxFault {
    Span span;
    std::string object;
    /// Says what was expected.
    std::string message;
    Level level = Level::error;
    std::string help;
};

/// One file as a reader understood it and as file checks see it. Its trees do not outlive the file's step.
struct FileModel {
    FileId id{};
    /// Relative to the project root, with `/`.
    std::string_view path;
    /// Decoded, with passwords masked.
    std::string_view text;
    const Settings* settings = nullptr;
    /// In the index step only `definitions` and the heads of routines are used, so a reader may pass over the rest. It
    /// must then set `is_abridged`.
    bool wants_definitions_only = false;
    /// What the project defines. Null while the file is being read.
    FileSymbols* symbols = nullptr;
    /// What its `.hdinamespace` puts before `::`. Empty if nothing, and in the index step.
    std::string name_space;

    /// The symbol index has its `definitions` already, so a reader need not make them again.
    bool is_indexed = false;

    /// Set by the reader that recognises the file, such as "datasphere-schedules". Empty: none of ours.
    std::string kind;
    /// Written by a system, not by hand: never fixed, and equal copies of its objects give one finding.
    bool is_export = false;
    /// The file is read again, whole, once the symbol index exists. So is any file that has routines.
    bool is_abridged = false;
    /// The titles of its routines show their callers, as in "JOB > WORK_FLOW".
    bool has_caller_paths = false;
    /// A worksheet with prose or broken statements in it. Its other loose statements are drafts too.
    bool keeps_drafts = false;
    /// Why the file, or a part of it, holds load logic or definitions that were not read. `kind` stays empty if
    /// nothing was.
    std::string unread;

    /// What the symbol index is made from: `Symbol`, `AlteredTable` and their kin.
    Facts definitions;
    Facts facts;
    Arena arena;
    std::deque<Routine> routines;
    std::vector<SyntaxFault> syntax_faults;
    /// The comments of code in the file, for suppressions.
    std::vector<Span> comments;
    std::vector<Gap> gaps;

    Location at(Span span) const { return {id, span}; }
    /// `span` with the blanks and comments on both its sides.
    Span with_trivia(Span span) const;
};

}  // namespace loadlint
