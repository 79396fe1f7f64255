#include <fmt/format.h>

#include "support/bound_project.h"
#include "support/catch.h"

namespace loadlint::test {
namespace {

constexpr std::string_view pens_and_inks =
    "CREATE TABLE PEN (ID INT, INK_ID INT, NAME NVARCHAR(9)); CREATE TABLE INK (ID INT, SHADE NVARCHAR(4), MADE DATE);"
    "CREATE PROCEDURE LIST_INKS (OUT INKS TABLE (SHADE NVARCHAR(4))) AS BEGIN INKS = SELECT SHADE FROM INK; END;";

/// Each column of `body` that was not found, with what became of it.
std::string unfound_in(std::string_view body) {
    const BoundProject project(
        {{"a.sql", fmt::format("DO BEGIN {} END;", body)}, {"b.sql", std::string(pens_and_inks)}});
    REQUIRE(project.files[0].syntax_faults.empty());
    std::string text;
    for (const ColumnUse* use : project.files[0].routines[0].bindings->columns) {
        if (use->outcome == Outcome::found) continue;
        text += fmt::format("{} {};", use->name->text,
                            use->outcome == Outcome::missing   ? "missing"
                            : use->outcome == Outcome::outside ? "outside"
                                                               : "ambiguous");
    }
    return text;
}

}  // namespace

TEST_CASE("columns are found in the nearest query that has them", "[semantic]") {
    CHECK(unfound_in("SELECT ID, NAME, NIB FROM PEN, INK;") == "ID ambiguous;NIB missing;");
    CHECK(unfound_in("SELECT 1 FROM PEN WHERE EXISTS (SELECT ID, NAME FROM INK);").empty());
    CHECK(unfound_in("SELECT 1 FROM PEN WHERE EXISTS (SELECT NAME FROM OTHER);") == "NAME outside;");
    CHECK(unfound_in("SELECT P.ID FROM PEN P, INK ORDER BY ID;").empty());
    CHECK(unfound_in("SELECT 1 FROM PEN A JOIN INK B ON SHADE = NAME JOIN INK C ON C.ID = A.ID;").empty());
    CHECK(unfound_in("SELECT Q.ID FROM PEN P;") == "ID missing;");
}

TEST_CASE("columns pass through stars, set operations and lists of names", "[semantic]") {
    CHECK(unfound_in("SELECT SHADE, NAME FROM (SELECT I.* FROM INK I, PEN);") == "NAME missing;");
    CHECK(unfound_in("SELECT NAME, SHADE FROM (SELECT NAME FROM PEN UNION SELECT SHADE FROM INK);") ==
          "SHADE missing;");
    CHECK(unfound_in("WITH W (N) AS (SELECT NAME FROM PEN) SELECT N, NAME FROM W;") == "NAME missing;");
    CHECK(unfound_in("SELECT NIB FROM (SELECT * FROM PEN, OTHER);") == "NIB outside;");
}

TEST_CASE("a table variable has the columns that reach it", "[semantic]") {
    CHECK(unfound_in("T = SELECT ID FROM PEN; T = SELECT ID AS K FROM :T; SELECT K, ID FROM :T;") == "ID missing;");
    CHECK(unfound_in("CALL LIST_INKS(T); SELECT SHADE, MADE FROM :T;") == "MADE missing;");
    CHECK(unfound_in("CALL OTHER(T); SELECT MADE FROM :T;") == "MADE outside;");
    CHECK(unfound_in("T = SELECT ID FROM PEN; IF 1 = 1 THEN T = SELECT NAME FROM PEN; ELSE SELECT ID FROM :T; END IF;"
                     "SELECT ID FROM :T;") == "ID outside;");
    CHECK(unfound_in(
              "DECLARE CURSOR C FOR SELECT ID FROM PEN; DECLARE X INT; FOR R AS C DO X = R.ID + :R.NIB; END FOR;") ==
          "NIB missing;");
}

TEST_CASE("expressions get their types", "[semantic]") {
    const BoundProject project({{"a.sql",
                                 "SELECT MAX(MADE), ID / 2, SHADE || 'x', CASE WHEN ID = 1 THEN SHADE END, CAST(ID AS "
                                 "DECIMAL(5, 1)), F(ID) FROM INK;"},
                                {"b.sql", std::string(pens_and_inks)}});
    std::string types;
    for (const Field& field : project.files[0].routines[0].queries[0]->result->fields)
        types += (field.type != nullptr ? sql_spelling(*field.type) : "?") + ";";
    CHECK(types == "DATE;DECIMAL;NVARCHAR;NVARCHAR(4);DECIMAL(5,1);?;");
}

}  // namespace loadlint::test
