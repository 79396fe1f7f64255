#include "report/excerpt.h"

#include <algorithm>

#include "report/terminal.h"

namespace loadlint {

Excerpt excerpt_of(const Results& results, Location where) {
    constexpr std::uint32_t width = 110;
    constexpr std::uint32_t most_marked = 90;
    const ShownText& shown = *results.file(where).shown;
    const Span line = shown.lines.span_of_line(shown.lines.line_of(where.span.begin));
    const auto at_character = [&](std::uint32_t at) {
        for (int step = 0; step < 3 && at > line.begin && at < line.end; ++step) {
            if ((static_cast<unsigned char>(shown.text[at]) & 0xC0U) == 0x80U) --at;
        }
        return at;
    };

    const std::uint32_t begin = std::min(where.span.begin, line.end);
    const std::uint32_t most = line.size() <= width ? width : most_marked;
    const std::uint32_t end = std::max(begin, at_character(std::min({where.span.end, line.end, begin + most})));
    const std::uint32_t spare = width - std::min(width, end - begin);
    const std::uint32_t lead = std::min(begin - line.begin, spare - std::min(line.end - end, spare / 2));
    const std::uint32_t first = at_character(begin - lead);
    const std::uint32_t last = std::max(end, at_character(std::min(line.end, end + spare - lead)));

    const auto part = [&](std::uint32_t from, std::uint32_t to) { return printable(Span{from, to}.in(shown.text)); };
    return {(first > line.begin ? "…" : "") + part(first, begin), part(begin, end),
            part(end, last) + (last < line.end ? "…" : "")};
}

}  // namespace loadlint
