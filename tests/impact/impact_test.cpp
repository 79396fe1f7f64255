#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "source/text.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace loadlint::test {
namespace {

constexpr std::string_view harbour = R"(
CREATE TABLE CRATE (ID INT, DOCK INT, KG DECIMAL(7, 2), NOTE NVARCHAR(9));
CREATE TABLE REPORT (DOCK INT, KG DECIMAL(9, 2));
CREATE TABLE ARCHIVE (KG DECIMAL(9, 2));
CREATE SYNONYM BOX FOR CRATE;
CREATE VIEW LOADS AS SELECT DOCK, SUM(KG) AS TOTAL FROM BOX GROUP BY DOCK;
CREATE VIEW HEAVY AS SELECT ID FROM CRATE WHERE KG > 9;
CREATE VIEW EVERYTHING AS SELECT * FROM CRATE;
CREATE VIEW NOTES AS SELECT NOTE FROM EVERYTHING;
CREATE FUNCTION LIGHT () RETURNS TABLE (N INT, WEIGHT DOUBLE) AS BEGIN RETURN SELECT ID, KG / 2 FROM CRATE; END;
CREATE VIEW LIGHT_IDS AS SELECT N FROM LIGHT();
CREATE PROCEDURE KEEP (IN GIVEN TABLE (KG DECIMAL(9, 2))) AS BEGIN INSERT INTO ARCHIVE SELECT KG FROM :GIVEN; END;
CREATE PROCEDURE FILL () AS BEGIN
  SUMS = SELECT * FROM LOADS;
  INSERT INTO REPORT SELECT DOCK, TOTAL FROM :SUMS;
  WEIGHTS = SELECT TOTAL AS KG FROM :SUMS;
  CALL KEEP(:WEIGHTS);
END;
CREATE PROCEDURE RESET () AS BEGIN UPDATE REPORT SET KG = 0; END;
CREATE PROCEDURE ANYTHING (IN T NVARCHAR(99)) AS BEGIN EXEC :T; END;
CREATE SCHEDULER JOB NIGHTLY CRON '* * * * 1 0 0' ENABLE PROCEDURE FILL;
)";

std::set<std::string> affected_by(const Sandbox& sandbox, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"impact", "--format", "json"});
    const RunResult result = sandbox.run(arguments);
    INFO(result.err);
    REQUIRE(result.status == 0);
    std::set<std::string> objects;
    const nlohmann::json report = nlohmann::json::parse(result.out);
    for (const nlohmann::json& object : report["affected"]) objects.insert(object["object"].get<std::string>());
    return objects;
}

}  // namespace

TEST_CASE("impact follows a column through views, variables and calls, to the jobs", "[impact]") {
    const Sandbox sandbox;
    sandbox.write("harbour.sql", harbour);
    check_snapshot("testdata/impact/column.out", sandbox.run({"impact", "crate", "--column", "kg"}).out);
    check_snapshot("testdata/impact/column.json",
                   sandbox.run({"impact", "LOADS", "--column", "DOCK", "--format", "json"}).out);
    check_snapshot("testdata/impact/table.out", sandbox.run({"impact", "CRATE"}).out);
    check_snapshot("testdata/impact/column.mmd", sandbox.run({"graph", "REPORT", "--column", "KG"}).out);
    CHECK(affected_by(sandbox, {"CRATE", "--column", "NOTE"}) == std::set<std::string>{"EVERYTHING", "NOTES"});
    CHECK(affected_by(sandbox, {"REPORT"}) == std::set<std::string>{"FILL", "NIGHTLY", "RESET"});
    CHECK(affected_by(sandbox, {"KEEP"}) == std::set<std::string>{"ARCHIVE", "FILL", "NIGHTLY"});
}

TEST_CASE("a name on the command line needs only as much as tells it apart", "[impact]") {
    const Sandbox sandbox;
    sandbox.write(
        "a.sql",
        R"(CREATE TABLE "a.b::Dock" (ID INT); CREATE TABLE "a.b::Pier" (ID INT); CREATE TABLE "c::Pier" (ID INT);
                              CREATE TABLE "Quay" (ID INT); CREATE TABLE QUAY (ID INT);)");
    CHECK(sandbox.run({"impact", "dock"}).out.starts_with("a.b::Dock\n"));
    CHECK(sandbox.run({"impact", "Quay"}).out.starts_with("Quay\n"));
    CHECK(contains(sandbox.run({"impact", "Pier"}).err, "may be a.b::Pier and c::Pier"));
    CHECK(contains(sandbox.run({"impact", "quay"}).err, "may be QUAY and Quay"));
    CHECK(contains(sandbox.run({"impact", "Dok"}).err, "did you mean `Dock`"));
    CHECK(contains(sandbox.run({"impact", "dock", "--column", "IDD"}).err, "did you mean `ID`"));
    CHECK(sandbox.run({"impact", "Dok"}).status == 2);
}

TEST_CASE("whatever a renamed column breaks is in its impact", "[impact]") {
    std::mt19937 random(GENERATE(1, 2, 3, 4, 5, 6));
    // Each view or procedure takes some columns of an earlier object.
    std::vector<std::pair<std::string, std::vector<std::string>>> relations{{"T", {"A", "B", "C"}}};
    std::string users;
    for (int i = 0; i < 14; ++i) {
        const auto [source, columns] = relations[random() % relations.size()];
        const std::string& one = columns[random() % columns.size()];
        const std::string& other = columns[random() % columns.size()];
        const std::string name = fmt::format("U{}", i);
        switch (random() % 5) {
            case 0:
                users += fmt::format("CREATE VIEW {} AS SELECT * FROM {};\n", name, source);
                relations.emplace_back(name, columns);
                break;
            case 1:
                users += fmt::format("CREATE VIEW {} AS SELECT {}, {} + 1 AS D{} FROM (SELECT * FROM {});\n", name, one,
                                     other, i, source);
                relations.push_back({name, {one, fmt::format("D{}", i)}});
                break;
            case 2:
                users += fmt::format(
                    "CREATE PROCEDURE {} () AS BEGIN V = SELECT * FROM {}; SELECT 1 FROM :V WHERE {} > 1; END;\n", name,
                    source, one);
                break;
            case 3:
                users +=
                    fmt::format("CREATE PROCEDURE {} () AS BEGIN UPDATE T SET B = (SELECT MAX(S.{}) FROM {} S); END;\n",
                                name, one, source);
                break;
            default:
                users +=
                    fmt::format("CREATE PROCEDURE {} (IN R {}) AS BEGIN SELECT {} FROM :R; END;\n", name, source, one);
        }
    }
    const Sandbox sandbox;
    sandbox.write("users.sql", users);
    std::size_t broken = 0;
    for (const char column : {'A', 'B', 'C'}) {
        std::string table = "COLUMN TABLE T (A INT, B INT, C INT)";
        sandbox.write("T.hdbtable", table);
        const std::set<std::string> affected = affected_by(sandbox, {"T", "--column", {column}});
        table[table.rfind(column)] = 'Z';
        sandbox.write("T.hdbtable", table);
        for (const std::string& object : sandbox.reported("findings", "object", {"--select", "unknown-column"})) {
            INFO(users << column << " " << object);
            CHECK(affected.contains(object));
            ++broken;
        }
    }
    CHECK(broken > 0);
}

TEST_CASE("a flowgraph that is named by its folder's namespace is one object", "[impact]") {
    const Sandbox sandbox;
    sandbox.copy_from("testdata/demo/hana", "db/src");
    sandbox.write("db/src/.hdiconfig", R"({"file_suffixes": {}})");
    sandbox.write("db/src/.hdinamespace", R"({"name": "shop", "subfolder": "ignore"})");
    const std::set<std::string> affected = affected_by(sandbox, {"VT_ARTICLES"});
    CHECK(affected.contains("shop::FG_ARTICLES"));
    CHECK_FALSE(affected.contains("FG_ARTICLES"));
}

}  // namespace loadlint::test
