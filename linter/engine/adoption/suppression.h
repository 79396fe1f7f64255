#pragma once

#include <string>
#include <vector>

#include "source/span.h"

namespace loadlint {

struct FileModel;

/// One rule that a comment or a pragma silences in a part of its file.
struct Suppression {
    enum class Form : std::uint8_t { line, file, pragma };

    Form form = Form::line;
    /// As written, so it may be unknown. Empty if the comment names none.
    std::string rule;
    /// Where the rule is named.
    Span written;
    /// It holds for findings that start here, the end included.
    Span covers;
    std::string reason;
};

/// Adds those of `loadlint: ignore[...]` and `loadlint: ignore-file[...]` comments.
void read_ignore_comments(const FileModel& file, std::vector<Suppression>& suppressions);

/// Adds those of SAP's `@AnalyzerSuppress` pragmas.
void read_analyzer_pragmas(const FileModel& file, std::vector<Suppression>& suppressions);

}  // namespace loadlint
