#include "source/line_index.h"

#include "source/text.h"
#include "support/catch.h"

#include <random>

namespace loadlint::test {

TEST_CASE("a line is given without its line end", "[source]") {
    constexpr std::string_view text = "one\r\ntwo\rthree\n";
    const LineIndex lines(text);
    REQUIRE(lines.line_count() == 4);
    CHECK(lines.span_of_line(1).in(text) == "one");
    CHECK(lines.span_of_line(2).in(text) == "two");
    CHECK(lines.span_of_line(3).in(text) == "three");
    CHECK(lines.span_of_line(4).empty());
    CHECK(LineIndex("").position_of(0).column == 1);
}

TEST_CASE("every character has the position at which it was written, in short lines and long", "[source]") {
    const std::string_view characters[] = {"a", "\t", "ä", "€", "𝄞", "\xFC"};
    const std::string_view line_ends[] = {"\n", "\r\n", "\r"};
    std::mt19937 random(2);
    std::string text;
    std::vector<std::pair<std::uint32_t, Position>> written;
    for (std::uint32_t line = 1; line <= 30; ++line) {
        const auto length = 1 + random() % (line % 10 == 0 ? 3000 : 20);
        for (std::uint32_t column = 1; column <= length; ++column) {
            written.emplace_back(text.size(), Position{line, column});
            text += characters[random() % std::size(characters)];
        }
        text += line_ends[random() % std::size(line_ends)];
    }
    const LineIndex lines(text);
    for (const auto& [offset, position] : written) {
        const Position found = lines.position_of(offset);
        REQUIRE(std::pair(found.line, found.column) == std::pair(position.line, position.column));
    }
}

}  // namespace loadlint::test
