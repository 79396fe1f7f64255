#include "source/documents/cell_values.h"

#include "source/documents/date_text.h"
#include "source/errors.h"
#include "support/catch.h"

namespace loadlint::test {
namespace {

using namespace std::chrono_literals;
constexpr Instant may_18 = std::chrono::sys_days{2026y / 5 / 18};

/// Reads column A in the first of `rows`, whose columns are A and B.
template <class Read>
auto first_value(const std::string& rows, Read read) {
    const std::string text = "A;B\n" + rows;
    const TableDocument table = TableDocument::find(text, [](const TableHeader& header) {
                                    return header.has({"A", "B"});
                                }).value();
    CellValues values(table);
    std::vector<decltype(read(values, TableRow{}))> found;
    table.for_each_row([&](const TableRow& row) { found.push_back(read(values, row)); });
    return found.at(0);
}

std::optional<Instant> first_date(const std::string& rows) {
    return first_value(rows, [](CellValues& values, const TableRow& row) { return values.instant(row, 0); });
}
std::optional<double> first_number(const std::string& rows, std::optional<double> about = std::nullopt) {
    return first_value(rows, [&](CellValues& values, const TableRow& row) { return values.number(row, 0, about); });
}
std::optional<std::int64_t> first_whole(const std::string& rows) {
    return first_value(rows, [](CellValues& values, const TableRow& row) { return values.whole_number(row, 0); });
}

}  // namespace

TEST_CASE("every usual spelling gives the same moment", "[cells]") {
    for (const std::string_view text : {"2026-05-18 15:04:59",
                                        "2026-05-18T15:04:59.999Z",
                                        "2026-05-18T20:34:59+05:30",
                                        "2026-05-18 11:04:59 -0400",
                                        "2026-05-18 15:04:59.000000000",
                                        "2026-05-18 15:04:59 UTC",
                                        "2026/05/18 15:04:59",
                                        "18.05.2026 15:04:59",
                                        "18/05/26 15:04:59",
                                        "5/18/2026 3:04:59 PM",
                                        "May 18, 2026, 3:04:59\xE2\x80\xAFPM",
                                        "18-MAY-2026 15:04:59",
                                        "20260518150459",
                                        "20260518150459.9999999",
                                        "20.260.518.150.459,0000000",
                                        "20260518T150459Z",
                                        "46160.62846065",
                                        "46160,62846065",
                                        "1779116699",
                                        "1779116699000"}) {
        INFO(text);
        CHECK(parse_instant(text) == may_18 + 15h + 4min + 59s);
    }
    CHECK(parse_instant("20260518") == may_18);
    CHECK(parse_instant("5/18/2026 12:00 AM") == may_18);
    for (const std::string_view text : {"", "soon", "2026-02-30", "2026-05-18 25:00", "04:59.0", "2.02605E+13",
                                        "2026-05-18 15:04 CEST", "01/02/2026", "17"}) {
        INFO(text);
        CHECK_FALSE(parse_instant(text));
    }
}

TEST_CASE("times of day survive a spreadsheet", "[cells]") {
    for (const std::string_view text : {"060000", "60000", "6:00", "06:00:00", "6:00:00 AM", "0.25", "0,25"}) {
        INFO(text);
        CHECK(parse_time_of_day(text) == 6h);
    }
    CHECK_FALSE(parse_time_of_day("067000"));
}

TEST_CASE("a date that reads two ways is settled by the table, or refused", "[cells]") {
    CHECK(first_date("05/06/2026;x\n18/06/2026;x\n") == may_18 + 18 * 24h);
    CHECK(first_date("05/06/2026;05/18/2026\n") == may_18 - 12 * 24h);
    CHECK_FALSE(first_date("00000000;x\n"));
    CHECK_THROWS_AS(first_date("05/06/2026;x\n"), ReadError);
    CHECK_THROWS_AS(first_date("05/06/2026;x\n18/06/2026;x\n06/18/2026;x\n"), ReadError);
}

TEST_CASE("a number that reads two ways is settled by the table, or refused", "[cells]") {
    CHECK(first_number("1.250;x\n7,5;x\n") == 1250);
    CHECK(first_number("1.250;0.5\n") == 1.25);
    CHECK(first_number("1.250;x\n", 1240) == 1250);
    CHECK(first_number("1 250,5-;x\n") == -1250.5);
    CHECK_THROWS_AS(first_number("1.250;x\n"), ReadError);
    CHECK_THROWS_AS(first_number("NaN;x\n"), ReadError);
    CHECK(first_whole("1.250;x\n") == 1250);
    CHECK(first_whole("2.000;x\n15;x\n") == 2000);
    CHECK(first_whole("2.000;x\n1500.000;x\n") == 2);
    CHECK_THROWS_AS(first_whole("2.000;x\n"), ReadError);
}

}  // namespace loadlint::test
