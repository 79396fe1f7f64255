#include <fmt/format.h>

#include "source/text.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace loadlint::test {

TEST_CASE("many notes are counted by rule, and --statistics counts all", "[cli]") {
    const Sandbox sandbox;
    std::string declarations;
    for (int i = 0; i < 21; ++i) declarations += fmt::format("DECLARE SPARE_{} INT;", i);
    sandbox.write("P.hdbprocedure", "PROCEDURE P () AS BEGIN " + declarations + "\nDELETE FROM T WHERE X = NULL; END");

    const std::string folded = sandbox.run({"check"}).out;
    CHECK(contains(folded, "[null-comparison]"));
    CHECK(contains(folded, "21  note     unused-variable\n--verbose shows these notes.\n"));
    CHECK_FALSE(contains(folded, "SPARE_"));
    CHECK(contains(sandbox.run({"check", "--verbose"}).out, "SPARE_20"));
    CHECK(contains(sandbox.run({"check", "--fail-on", "note"}).out, "SPARE_20"));

    const RunResult counts = sandbox.run({"check", "--statistics"});
    CHECK(counts.status == 1);
    CHECK(counts.out.starts_with("21  note     unused-variable\n 1  "));
    CHECK(sandbox.run({"check", "--statistics", "--format", "json"}).status == 2);
}

TEST_CASE("a rule's options are checked, and a change to them is seen through the cache", "[cli]") {
    const Sandbox sandbox;
    sandbox.write("a.sql", "SELECT 1 FROM DOCK;");
    sandbox.write("loadlint.toml", "[naming]\nview = \"V_(\"");
    CHECK(contains(sandbox.run({"check"}).err, "loadlint.toml:2:8: `view` is no regular expression: missing )"));
    sandbox.write("loadlint.toml", "[[ban]]\nreason = \"old\"");
    CHECK(contains(sandbox.run({"check"}).err, "`name` is missing"));
    sandbox.write("loadlint.toml", "[[ban]]\nname = \"PIER\"");
    CHECK(sandbox.findings().empty());
    sandbox.write("loadlint.toml", "[[ban]]\nname = \"D*\"");
    CHECK(sandbox.findings() == std::vector<std::string>{"a.sql:1:15 banned-object"});
}

TEST_CASE("known columns are spelled out by --fix", "[cli]") {
    const Sandbox sandbox;
    sandbox.write("DOCK.hdbtable", R"(COLUMN TABLE DOCK (ID INT, "Name" NVARCHAR(9)))");
    sandbox.write("a.sql", "INSERT INTO DOCK SELECT*FROM DOCK;\nSELECT d.*, p.* FROM DOCK d, PIER p;");
    sandbox.run({"check", "--fix", "--select", "select-star,insert-without-columns"});
    CHECK(sandbox.read("a.sql") ==
          "INSERT INTO DOCK (\"ID\", \"Name\") SELECT \"ID\", \"Name\"FROM DOCK;\nSELECT d.\"ID\", d.\"Name\", p.* "
          "FROM DOCK d, PIER p;");
}

}  // namespace loadlint::test
