#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "source/text.h"
#include "support/catch.h"
#include "support/repository.h"

namespace loadlint::test {
namespace {

std::string long_query(std::string_view topic, std::string_view test) {
    return fmt::format(
        "SELECT {0}_NUMBER,\n  {0}_WEIGHT,\n  {0}_HEIGHT,\n  {0}_COLOUR\nFROM {0}_REGISTER\nWHERE {0}_SITE {1};\n",
        topic, test);
}

std::string procedure(std::string_view name, std::string_view test) {
    return fmt::format("CREATE PROCEDURE {} AS BEGIN DELETE FROM HIVE WHERE SITE {}; END;\n", name, test);
}

Lines levels_in(const std::string& script, std::string_view path = "attempts.sql") {
    const Sandbox sandbox;
    sandbox.write(path, script);
    return sandbox.reported("findings", "level");
}

}  // namespace

TEST_CASE("a query that a later one reworks is a draft", "[engine][drafts]") {
    const std::string faulty = long_query("BROOD", "= NULL");
    const std::string mended = long_query("BROOD", "IS NULL");
    CHECK(levels_in(faulty + mended) == Lines{"note"});
    CHECK(levels_in(long_query("BROOD", "=") + mended) == Lines{"note"});
    CHECK(levels_in(mended + faulty) == Lines{"error"});
    CHECK(levels_in(mended + mended + mended + faulty) == Lines{"note"});
    CHECK(levels_in("-- @block Bookmarked query\n" + faulty) == Lines{"note"});
    CHECK(levels_in(faulty + long_query("HONEY", "IS NULL")) == Lines{"error"});
    CHECK(levels_in("SELECT A FROM HIVE WHERE B = NULL;\nSELECT A FROM HIVE WHERE B IS NULL;") == Lines{"error"});
}

TEST_CASE("a script that mostly sends rows to the screen is a worksheet", "[engine][drafts]") {
    const std::string faulty = "SELECT A FROM HIVE WHERE B = NULL;\n";
    const std::string three = "SELECT * FROM BEE;\nSELECT * FROM CELL;\nSELECT * FROM COMB;\n";
    const std::string session = three + "SELECT * FROM QUEEN;\n" + faulty;
    CHECK(levels_in(three + faulty) == Lines{"error"});
    CHECK(levels_in(session) == Lines{"note"});
    CHECK(levels_in(session + procedure("P", "= NULL")) == Lines{"note", "error"});
    std::string load = session;
    for (int i = 0; i < 16; ++i) load += fmt::format("INSERT INTO BEE VALUES ({});\n", i);
    CHECK(levels_in(load) == Lines{"error"});

    const Sandbox sandbox;
    sandbox.write("session.sql", session);
    CHECK(sandbox.reported("findings", "level", {"--hana-target", "cloud"}) == Lines{"error"});
}

TEST_CASE("a lone query may be Datasphere's, whose aliases may keep their case", "[engine][drafts]") {
    const std::string query = R"(SELECT "netKg" FROM (SELECT KG AS netKg FROM HIVE);)";
    CHECK(levels_in(query) == Lines{"note"});
    CHECK(levels_in("CREATE VIEW V AS " + query) == Lines{"error"});
    CHECK(levels_in(R"(SELECT "netKg" FROM (SELECT KG AS NETKG FROM HIVE);)") == Lines{"error"});
}

TEST_CASE("a scratch file fails no gate", "[engine][drafts]") {
    const std::string script = procedure("P", "= NULL");
    for (const char* name : {"Untitled-2.sql", "tmp.sql", "hives_bak.sql", "farm.session.sql", "Script-3.sql"})
        CHECK(levels_in(script, name) == Lines{"note"});
    for (const char* name : {"temp_tables.sql", "bak.sql", "hives.sql", "end_session.sql", "script_3.sql", "new.sql"})
        CHECK(levels_in(script, name) == Lines{"error"});
}

TEST_CASE("an old version fails no gate once its successor stands beside it", "[engine][drafts]") {
    const Sandbox sandbox;
    sandbox.write("hives_old.sql", procedure("P", "= NULL"));
    CHECK(sandbox.run({"check"}).status == 1);
    sandbox.write("hives.sql", procedure("Q", "IS NULL"));
    CHECK(sandbox.run({"check"}).status == 0);
}

TEST_CASE("the attribute files of macOS fail no gate outside a module", "[engine][drafts]") {
    const Sandbox sandbox;
    sandbox.write("hives.sql", procedure("P", "IS NULL"));
    sandbox.write("._hives.sql", std::string("\0\5\26\7\0\2\0\0Mac OS X", 16));
    CHECK(sandbox.reported("findings", "level") == Lines{"note"});
}

TEST_CASE("SQL under a CDS suffix is no broken view", "[engine][drafts]") {
    const Sandbox sandbox;
    sandbox.write("hives.ddls.asddls", "CREATE FUNCTION F RETURNS N INT AS BEGIN N = 1; END");
    sandbox.write("cells.ddls.asddls", "defin view CELLS as select from cell { id }");
    CHECK(sandbox.reported("findings", "path") == Lines{"cells.ddls.asddls"});
}

TEST_CASE("similar writes are no drafts, and nor is a routine among drafts", "[engine][drafts]") {
    const std::string mended = long_query("BROOD", "IS NULL");
    CHECK(levels_in("INSERT INTO A " + long_query("BROOD", "= NULL") + "INSERT INTO B " + mended) == Lines{"error"});
    CHECK(levels_in(mended + mended + mended + mended + procedure("P", "= NULL")) == Lines{"error"});
}

TEST_CASE("a routine that its script defines again is a draft", "[engine][drafts]") {
    const std::string faulty = procedure("P", "= NULL");
    const std::string mended = procedure("P", "IS NULL");
    CHECK(levels_in(faulty + mended) == Lines{"note"});
    CHECK(levels_in(mended + faulty) == Lines{"error"});
    CHECK(levels_in(mended + mended + faulty) == Lines{"note"});
    CHECK(levels_in(faulty + procedure("Q", "IS NULL")) == Lines{"error"});
}

TEST_CASE("a rule that spans files excuses drafts too", "[engine][drafts]") {
    const std::string head = "CREATE PROCEDURE P (IN NAME NVARCHAR(90)) AS BEGIN ";
    const std::string open = head + "EXEC 'DELETE FROM HIVE WHERE NAME = ' || :NAME; END;\n";
    const std::string bound = head + "EXEC 'DELETE FROM HIVE WHERE NAME = ?' USING :NAME; END;\n";
    CHECK(levels_in(open + bound) == Lines{"note"});
    CHECK(levels_in(bound + open) == Lines{"warning"});
}

TEST_CASE("a script that shows rows and cannot run as a whole keeps drafts", "[engine][drafts]") {
    const std::string faulty = "DELETE FROM HIVE WHERE B = NULL;\n";
    CHECK(levels_in("SELECT * FROM BEE\n\n" + faulty) == Lines{"note", "note"});
    CHECK(levels_in("SELECT * FROM BEE;\n\n" + faulty) == Lines{"error"});
    CHECK(levels_in("DROP TABLE BEE\n\n" + faulty) == Lines{"note", "error"});
}

TEST_CASE("what follows a routine that a syntax error has cut short fails no gate", "[engine][drafts]") {
    const std::string body =
        "PROCEDURE P (IN KIND INT) AS BEGIN\n"
        "DECLARE CURSOR ALL_BEES FOR SELECT ID FROM BEE;\n"
        "CASE :KIND WHEN 1 THEN BEGIN DELETE FROM HIVE; END;\n"
        "FOR ONE AS ALL_BEES DO DELETE FROM CELL WHERE ID = ONE.ID; END FOR;\n"
        "END CASE;\nEND";
    const Lines levels = levels_in(body, "P.hdbprocedure");
    CHECK(levels.size() > 1);
    CHECK(std::ranges::count(levels, "error") == 1);
    CHECK(levels.front() == "error");
}

TEST_CASE("one slip is one error", "[engine][drafts]") {
    const auto levels_of = [](std::string_view body) {
        return levels_in(fmt::format("PROCEDURE P (IN K INT, OUT N INT) AS BEGIN {} END", body), "P.hdbprocedure");
    };
    CHECK(levels_of("DELETE FROM HIVE WHERE ID = :K; N = SQL%ROWCOUNT;") == Lines{"error"});
    CHECK(levels_of("SELECT :K % FOUND INTO N FROM HIVE LIMIT 1;").empty());
    CHECK(levels_of("SELECT DAYS_BETWEEN(MAX(BORN, NOW())) INTO N FROM HIVE WHERE ID = :K;") == Lines{"error", "note"});
    CHECK(levels_of("CASE :K WHEN 1 THEN N = 1; END CASE;") == Lines{"error", "note"});
}

TEST_CASE("a parameter without a type is not named after its mode", "[engine][drafts]") {
    const Sandbox sandbox;
    sandbox.write("P.hdbprocedure", "PROCEDURE P (IN A INT, OUT COUNTED) AS BEGIN END");
    CHECK(contains(sandbox.run({"check"}).out, "error[syntax-error]: expected the parameter's type, found `)`"));
    CHECK(std::ranges::count(sandbox.reported("findings", "level"), "error") == 1);
}

TEST_CASE("a broken head is one error, wherever the body starts", "[engine][drafts]") {
    CHECK(levels_in("CREATE PROCEDURE P DECLARE A INT; DECLARE B INT; AS BEGIN DELETE FROM HIVE; A = 1; END;") ==
          Lines{"error"});
}

TEST_CASE("a table variable that is filled without its colon counts as assigned", "[engine][drafts]") {
    CHECK(levels_in("PROCEDURE P (OUT T TABLE (A INT)) AS BEGIN T.INSERT((1), 1); END", "P.hdbprocedure").empty());
}

TEST_CASE("a shell's comment hides no definition", "[engine][drafts]") {
    CHECK(levels_in("# all hives\nCREATE COLUMN TABLE HIVE (ID INT);\nSELECT SITE FROM HIVE;") ==
          Lines{"note", "error"});
    CHECK(levels_in("# === hives ===\nCREATE COLUMN TABLE HIVE (ID INT);") == Lines{"note"});
    CHECK(levels_in("#CREATE TABLE OLD (ID INT)\nCREATE COLUMN TABLE HIVE (ID INT);") == Lines{"note"});
}

TEST_CASE("a ruler hides no definition", "[engine][drafts]") {
    CHECK(levels_in("************\nCREATE COLUMN TABLE HIVE (ID INT);\nCREATE VIEW V AS SELECT SITE FROM HIVE;") ==
          Lines{"note", "error"});
}

TEST_CASE("a library's variable may be read with a blank before its colon", "[engine][drafts]") {
    const auto levels_of = [](std::string_view body) {
        return levels_in(fmt::format("PROCEDURE P (OUT N INT) AS BEGIN {} END", body), "P.hdbprocedure");
    };
    CHECK(levels_of(R"(N = "hives" :total;)") == Lines{"note"});
    CHECK(levels_of(R"(N = 1; DELETE FROM HIVE WHERE "size" :N;)") == Lines{"error"});
}

TEST_CASE("a file in a folder of templates or of obsolete code is not deployed", "[engine][drafts]") {
    const std::string view = "VIEW V AS SELECT A FROM HIVE WHERE B = NULL";
    CHECK(levels_in(view, "generator/templates/V.hdbview") == Lines{"note"});
    CHECK(levels_in("CREATE " + view, "generator/templates/view.sql") == Lines{"note"});
    CHECK(levels_in(view, "Obsolete views/V.hdbview") == Lines{"note"});
    CHECK(levels_in(view, "generator/views/V.hdbview") == Lines{"error"});
}

}  // namespace loadlint::test
