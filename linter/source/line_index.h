#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "source/span.h"

namespace loadlint {

/// Both start at 1. Columns count characters.
struct Position {
    std::uint32_t line = 1;
    std::uint32_t column = 1;
};

/// Turns byte offsets into lines and columns. LF, CRLF and a lone CR each end a line.
class LineIndex {
public:
    /// `text` must outlive the index.
    explicit LineIndex(std::string_view text);

    std::uint32_t line_count() const { return static_cast<std::uint32_t>(starts_.size()); }
    std::uint32_t line_of(std::uint32_t offset) const;
    Position position_of(std::uint32_t offset) const;
    /// The line without its line end.
    Span span_of_line(std::uint32_t line) const;

private:
    struct Milestone {
        std::uint32_t offset;
        std::uint32_t column;
    };
    void add_milestones(Span line);

    std::string_view text_;
    std::vector<std::uint32_t> starts_;
    /// Known columns inside long lines, so that a position in a one-line export does not cost the whole line.
    std::vector<Milestone> milestones_;
};

}  // namespace loadlint
