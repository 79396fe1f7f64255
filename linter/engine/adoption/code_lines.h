#pragma once

#include <string_view>
#include <vector>

#include "source/span.h"

namespace loadlint {

/// Lines as the author of the code sees them. Inside a JSON string or XML, escapes end a line, and so does the end of
/// the string or element.
class CodeLines {
public:
    CodeLines(std::string_view text, bool is_export);

    std::size_t line_of(std::uint32_t offset) const;
    /// Without its line end.
    Span span_of(std::size_t line) const { return lines_[line].span; }
    /// Whether the same piece of code goes on in the next line.
    bool has_next(std::size_t line) const { return lines_[line].has_next; }

private:
    struct Line {
        Span span;
        bool has_next = false;
    };
    std::vector<Line> lines_;
};

}  // namespace loadlint
