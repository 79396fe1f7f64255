#include <fmt/format.h>

#include "support/bound_project.h"
#include "support/catch.h"

namespace loadlint::test {
namespace {

Resolution look_up(const BoundProject& project, const std::string& name, const std::string& schema = {}) {
    return project.symbols().resolve({Product::hana, schema, name}, kinds::relation, FileId{});
}

std::string columns_in(const Resolution& table) {
    REQUIRE(table);
    std::string text;
    for (const Column& column : table->columns) text += fmt::format("{} {};", column.name, sql_spelling(column.type));
    return table->is_complete ? text : text + "...";
}

}  // namespace

TEST_CASE("a view has the columns and types of what it selects, across files", "[semantic]") {
    const BoundProject project({
        {"c.hdbview", "VIEW WIDE AS SELECT 1 AS N, I.*, L AS LABEL FROM (SELECT * FROM NARROW) I"},
        {"b.hdbview", "VIEW NARROW AS SELECT ID, NAME AS L FROM PEN"},
        {"a.hdbtable", "COLUMN TABLE PEN (ID BIGINT, NAME NVARCHAR(9))"},
        {"d.hdbview", "VIEW OPEN_ENDED AS SELECT P.ID, X.* FROM PEN P, ELSEWHERE X"},
        {"e.hdbview", "VIEW LISTED (A, B) AS SELECT * FROM ELSEWHERE"},
    });
    CHECK(columns_in(look_up(project, "WIDE")) == "N INTEGER;ID BIGINT;L NVARCHAR(9);LABEL NVARCHAR(9);");
    CHECK(columns_in(look_up(project, "OPEN_ENDED")) == "ID BIGINT;...");
    CHECK(columns_in(look_up(project, "LISTED")) == "A ;B ;");
}

TEST_CASE("views can be stacked deep, and a cycle of them ends", "[semantic]") {
    std::string sql = "CREATE VIEW A AS SELECT * FROM B; CREATE VIEW B AS SELECT * FROM A;";
    for (int level = 1000; level > 0; --level)
        sql += fmt::format("CREATE VIEW V{} AS SELECT * FROM V{};", level, level - 1);
    const BoundProject project({{"a.sql", sql + "CREATE TABLE V0 (ID DATE);"}});
    CHECK(columns_in(look_up(project, "V1000")) == "ID DATE;");
    CHECK(columns_in(look_up(project, "A")) == "...");
}

TEST_CASE("a name with a schema means only a definition with that schema", "[semantic]") {
    const BoundProject project(
        {{"a.sql", "CREATE TABLE PEN (A INT); CREATE TABLE X.INK (B INT); CREATE TABLE Y.INK (C INT);"}});
    CHECK(look_up(project, "PEN"));
    CHECK(look_up(project, "PEN", "X").outcome == Outcome::outside);
    CHECK(columns_in(look_up(project, "INK", "Y")) == "C INTEGER;");
    CHECK(look_up(project, "INK").is_ambiguous());
    CHECK(columns_in(project.symbols().resolve({Product::hana, "", "INK"}, kinds::relation, FileId{}, "X")) ==
          "B INTEGER;");
}

}  // namespace loadlint::test
