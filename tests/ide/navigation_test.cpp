#include "ide/navigation.h"

#include "ide/asked_project.h"
#include "ide/names/outline.h"
#include "support/catch.h"

namespace loadlint::test {
namespace {

Strings definitions_in(const Texts& files, const std::string& path, const std::string& text) {
    const AskedProject project(files, path, text);
    return project.shown(ide::definitions_at(*project.file, project.offset));
}

Strings references_in(const Texts& files, const std::string& path, const std::string& text) {
    const AskedProject project(files, path, text);
    return project.shown(ide::references_at(*project.file, project.offset, false));
}

}  // namespace

TEST_CASE("each kind of name leads to its definition", "[ide]") {
    const std::pair<std::string, Strings> cases[] = {
        {"SELECT 1 FROM ORD^ERS;", {"ORDERS.hdbtable:1 ORDERS"}},
        {"SELECT 1 FROM ORDERS^;", {"ORDERS.hdbtable:1 ORDERS"}},
        {"SELECT ^ORDERS.ID FROM ORDERS;", {"ORDERS.hdbtable:1 ORDERS"}},
        {"SELECT b.^ID FROM ORDERS o, BUYERS b;", {"BUYERS.hdbtable:2 ID"}},
        {"SELECT ^b.ID FROM ORDERS o,\nBUYERS b;", {"WORK.hdbprocedure:5 b"}},
        {"SELECT ^PLACED FROM ALL_ORDERS;", {"ORDERS.hdbtable:6 PLACED"}},
        {"SELECT ^NUMBER FROM RECENT;", {"RECENT.hdbview:3 NUMBER"}},
        {"SELECT ^TOWN FROM CUSTOMERS;", {"BUYERS.hdbtable:3 TOWN"}},
        {"SELECT 1 FROM ^CUSTOMERS;", {"BUYERS.hdbtable:1 BUYERS"}},
        {"SELECT 1 FROM ^FAR;", {"synonyms.sql:2 FAR"}},
        {"SELECT ^TOWN FROM :lt_towns;", {"BUYERS.hdbtable:3 TOWN"}},
        {"SELECT ^RANK FROM :lt_towns;", {"WORK.hdbprocedure:3 RANK"}},
        {"SELECT 1 FROM :^lt_towns;", {"WORK.hdbprocedure:3 lt_towns"}},
        {"SELECT ^ID FROM (SELECT ID FROM ORDERS UNION SELECT ID FROM BUYERS);",
         {"BUYERS.hdbtable:2 ID", "ORDERS.hdbtable:2 ID"}},
        {"WITH c AS (SELECT ID FROM ORDERS)\nSELECT 1 FROM ^c;", {"WORK.hdbprocedure:4 c"}},
        {"UPDATE BUYERS SET ^TOWN = :iv_town;", {"BUYERS.hdbtable:3 TOWN"}},
        {"UPDATE BUYERS SET TOWN = :iv_^town;", {"WORK.hdbprocedure:1 iv_town"}},
        {"^lv_count = 1;", {"WORK.hdbprocedure:2 lv_count"}},
        {"BEGIN DECLARE lv_count DATE;\n^lv_count = NULL; END;", {"WORK.hdbprocedure:4 lv_count"}},
        {"CALL ^PLACE(1, ?);", {"PLACE.hdbprocedure:1 PLACE"}},
        {"CALL PLACE(^IV_ID => 1, EV_OK => ?);", {"PLACE.hdbprocedure:2 IV_ID"}},
        {"DROP TABLE ^BUYERS;", {"BUYERS.hdbtable:1 BUYERS"}},
        {"SELECT ^NOTHING FROM ORDERS;", {}},
        {"SELECT 'ORD^ERS' FROM DUMMY;", {}},
    };
    for (const auto& [statement, expected] : cases) {
        INFO(statement);
        CHECK(definitions_in(shop, "WORK.hdbprocedure", in_procedure(statement)) == expected);
    }
}

TEST_CASE("a view's select item leads on to the column that it reads", "[ide]") {
    CHECK(definitions_in(shop, "V.hdbview", "VIEW V AS SELECT ^TOWN FROM BUYERS") == Strings{"BUYERS.hdbtable:3 TOWN"});
}

TEST_CASE("references to a column go through `*` and views, and leave its namesakes out", "[ide]") {
    Texts files = shop;
    files["report.sql"] =
        "SELECT BUYER FROM RECENT;\nSELECT NUMBER FROM RECENT;\nSELECT ID FROM BUYERS;\n"
        "SELECT x.id FROM (SELECT * FROM ALL_ORDERS) x;";
    const auto at = [&](std::string_view name) {
        std::string table = shop.at("ORDERS.hdbtable");
        return references_in(files, "ORDERS.hdbtable", table.insert(table.find(name), "^"));
    };
    CHECK(at("BUYER") == Strings{"PLACE.hdbprocedure:4 BUYER", "RECENT.hdbview:2 BUYER", "report.sql:1 BUYER"});
    const Strings of_id = at("ID");
    CHECK(std::ranges::count(of_id, "report.sql:4 id") == 1);
    CHECK(std::ranges::count(of_id, "RECENT.hdbview:3 ID") == 1);
    CHECK(std::ranges::count(of_id, "report.sql:2 NUMBER") + std::ranges::count(of_id, "report.sql:3 ID") == 0);
}

TEST_CASE("references to a table include its synonyms and their uses", "[ide]") {
    CHECK(references_in(shop, "a.sql", "SELECT 1 FROM ^BUYERS;\nSELECT 1 FROM CUSTOMERS;") ==
          Strings{"a.sql:1 BUYERS", "a.sql:2 CUSTOMERS", "synonyms.sql:1 BUYERS"});
    Texts files = shop;
    files["a.sql"] = "SELECT 1 FROM BUYERS;\nSELECT 1 FROM CUSTOMERS;";
    CHECK(references_in(files, "synonyms.sql", "CREATE SYNONYM ^CUSTOMERS FOR BUYERS;") ==
          Strings{"a.sql:2 CUSTOMERS"});
}

TEST_CASE("references to a parameter include the callers that name it", "[ide]") {
    CHECK(references_in(shop, "a.sql", "CALL PLACE(^IV_ID => 1, EV_OK => ?);") ==
          Strings{"PLACE.hdbprocedure:4 IV_ID", "a.sql:1 IV_ID"});
    const Texts caller{{"a.sql", "CALL P(A => 1);"}};
    CHECK(references_in(caller, "P.hdbprocedure", "PROCEDURE P (IN A INT) AS BEGIN\nSELECT :^A FROM DUMMY; END") ==
          Strings{"P.hdbprocedure:2 A", "a.sql:1 A"});
}

TEST_CASE("SQL leads into a CDS model, and back", "[ide]") {
    const std::string model = "context shop {\nentity Crates {\nkey ID : Integer;\nWEIGHT : Integer; };\n};";
    const std::string view = "VIEW HEAVY AS SELECT 1 AS ONE FROM \"shop.Crates\" WHERE WEIGHT > 9";
    const auto at_weight = [](std::string text) { return text.insert(text.find("WEIGHT"), "^"); };
    CHECK(definitions_in({{"shop.hdbcds", model}}, "HEAVY.hdbview", at_weight(view)) ==
          Strings{"shop.hdbcds:4 WEIGHT"});
    CHECK(references_in({{"HEAVY.hdbview", view}}, "shop.hdbcds", at_weight(model)) ==
          Strings{"HEAVY.hdbview:1 WEIGHT"});
}

TEST_CASE("the outline nests columns, parameters and variables", "[ide]") {
    const AskedProject project(shop, "a.sql", "^CREATE TABLE T (A INT);\nCREATE " + in_procedure(""));
    Strings names;
    for (const ide::OutlineItem& item : ide::outline_of(*project.file)) {
        for (const ide::OutlineItem& child : item.children) {
            names.push_back(fmt::format("{}.{} {}", item.name, child.name, child.detail));
            CHECK(item.span.contains(child.span));
        }
    }
    CHECK(names == Strings{"T.A INTEGER", "WORK.IV_TOWN NVARCHAR(20)", "WORK.LV_COUNT INTEGER", "WORK.LT_TOWNS "});
}

}  // namespace loadlint::test
