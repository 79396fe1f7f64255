#include "source/documents/table.h"

#include <fmt/format.h>

#include <random>

#include "source/errors.h"
#include "source/text.h"
#include "support/catch.h"

namespace loadlint::test {
namespace {

using TableRows = std::vector<std::string>;

std::optional<TableDocument> job_table(std::string_view text) {
    return TableDocument::find(text, [](const TableHeader& header) { return header.has({"JOB_ID", "NOTE"}); });
}

/// Each row as "JOB_ID=NOTE".
TableRows job_rows(std::string_view text) {
    const std::optional<TableDocument> table = job_table(text);
    REQUIRE(table);
    TableRows rows;
    table->for_each_row([&](const TableRow& row) {
        rows.push_back(
            fmt::format("{}={}", row[table->header().column("JOB_ID")].text, row[table->header().column("NOTE")].text));
    });
    return rows;
}

/// The row at which reading stops, and why.
std::string table_damage(std::string_view text) {
    try {
        job_rows(text);
    } catch (const ReadError& error) {
        return fmt::format("{} <- {}", error.span.in(text), error.what());
    }
    return "none";
}

}  // namespace

TEST_CASE("every layout of a table gives the same rows", "[table]") {
    const std::string_view text = GENERATE(
        as<std::string_view>{},  //
        "JOB_ID,NOTE\n1,a b\n2,\n", "JOB_ID;NOTE\r\n1;a b\r\n2;?\r\n\r\n;\r\n", "JOB_ID|NOTE\r1|a b\r2|NULL",
        "note\tjob id\na b\t1\n\t2\n", "JOB_ID\tNOTE\n1\ta b\n2\n",
        "\"JOB_ID\", \"NOTE\"\n\"1\", \"a b\" \n   \n\"2\", \"\"\n2 rows selected (overall time 3 ms)\n",
        "sep=~\nJOB_ID~NOTE\n1~a b\n2~\n",
        "Jobs, \"nightly\n\nJOB_ID,NOTE,\n------,----,\n1,a b,\n2,,\n\n(2 rows affected)\n",
        "JOB_ID,NOTE\n1,a b,\n2,,\nTotal,2,\n", "JOB_ID,NOTE\n1,a b\n\xEF\xBB\xBFjob_id,note\n2,\n",
        "| JOB_ID | NOTE |\n| ------ | ---- |\n| 1 | a b |\n| 2 | ? |\n",
        "Table: ZJOBS\n-----\n| |JOB_ID|NOTE|\n|---|\n| |1     |a b |\n-----\nPage 2\n| |JOB_ID|NOTE|\n| |2     |    "
        "|\n",
        "Table:\t\tZJOBS\nDisplayed Fields:\t2\tof\t2\n\n\tJOB_ID\t\tNOTE\n\n\t1\t\ta b\n\t2\n",
        "01.03.2026\tDynamic List Display\t1\n\n\tJOB_ID\tNOTE\n\t1\ta b\n01.03.2026\tDynamic List Display\t2\n\t2\n");
    INFO(text);
    CHECK(job_rows(text) == TableRows{"1=a b", "2="});
}

TEST_CASE("in SAP's lists a quote or a bar in a cell is text", "[table]") {
    CHECK(job_rows("Table:\tZJOBS\n\tJOB_ID\tNOTE\n\t1\t\"late\n") == TableRows{"1=\"late"});
    CHECK(job_rows("|JOB_ID|NOTE|\n|\"ü    |a|b |\n") == TableRows{"\"ü=a|b"});
    CHECK(job_rows("|JOB_ID|NOTE|\n|No data    |\n").empty());
}

TEST_CASE("a table is named by SE16's title", "[table]") {
    CHECK(job_table("Table:    zjobs\n|JOB_ID|NOTE|\n")->header().table_name == "ZJOBS");
    CHECK(job_table("Table:;;ZJOBS;\nJOB_ID;NOTE\n")->header().table_name == "ZJOBS");
    CHECK(job_table("JOB_ID;NOTE\n")->header().table_name.empty());
}

TEST_CASE("other text is no table of ours, however damaged", "[table]") {
    CHECK_FALSE(job_table(""));
    CHECK_FALSE(job_table("city,\"people\nOslo,1,2,3\n"));
    CHECK_FALSE(job_table("The columns JOB_ID, NOTE and others are described below.\n"));
}

TEST_CASE("a damaged row is named with its cause", "[table]") {
    CHECK(table_damage("JOB_ID,NOTE\n1,\"a\n2,b\n") == "1,\"a <- a quote in this row is never closed");
    CHECK(table_damage("JOB_ID,NOTE\n1,\"a\n2,\"b\"\n").starts_with("1,\"a <- a quote in this row is not closed"));
    CHECK(table_damage("JOB_ID,NOTE\n1\n2,b\n") == "1 <- this row is cut short: 1 cell where the header has 2");
    CHECK(table_damage("JOB_ID,NOTE\n1,a,b\n") ==
          "1,a,b <- this row has too many cells: 3 cells where the header has 2");
    CHECK(table_damage("JOB_ID,NOTE\n1,a\n2,5,\n").starts_with("2,5, <- this row has too many cells"));
    CHECK(table_damage("|JOB_ID|NOTE|\n|1     |a") ==
          "|1     |a <- this row is cut short: 1 cell where the header has 2");
    CHECK(table_damage("JOB_ID\tNOTE\n1\ta\n2").starts_with("2 <- this row is cut short"));
    CHECK(table_damage("JOB_ID\tNOTE\n1\n2") == "none");
}

TEST_CASE("any quoted text comes back as written, with its place", "[table]") {
    std::mt19937 random(7);
    constexpr std::string_view alphabet = "ab,;|\t\"\r\n ";
    for (int round = 0; round < 300; ++round) {
        const char separator = ",;|\t"[round % 4];
        std::string text = fmt::format("NOTE{}JOB_ID", separator);
        std::vector<std::pair<std::string, std::string>> written;
        for (int cell = 0; cell < 6; ++cell) {
            std::string value = "x";
            std::string escaped = "x";
            for (auto length = random() % 6; length > 0; --length) {
                value += alphabet[random() % alphabet.size()];
                escaped.append(value.back() == '"' ? 2 : 1, value.back());
            }
            text += fmt::format("{}\"{}y\"", cell % 2 == 0 ? '\n' : separator, escaped);
            written.emplace_back(value + "y", escaped + "y");
        }
        std::vector<std::pair<std::string, std::string>> read;
        job_table(text)->for_each_row([&](const TableRow& row) {
            for (const Cell& cell : row.cells) read.emplace_back(cell.text, cell.span.in(text));
        });
        REQUIRE(read == written);
    }
}

}  // namespace loadlint::test
