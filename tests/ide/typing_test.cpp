#include "ide/asked_project.h"
#include "ide/typing/completion.h"
#include "ide/typing/signature_help.h"
#include "support/catch.h"

namespace loadlint::test {
namespace {

Strings completed_in(const std::string& path, const std::string& text, std::optional<ide::NameKind> kind = {}) {
    const AskedProject project(shop, path, text);
    Strings texts;
    for (const ide::Completion& item : ide::completions_at(*project.file, project.offset).items) {
        if (!kind || item.kind == kind) texts.push_back(item.inserted);
    }
    return texts;
}

Strings completed(const std::string& statement, std::optional<ide::NameKind> kind = {}) {
    return completed_in("WORK.hdbprocedure", in_procedure(statement), kind);
}

}  // namespace

TEST_CASE("columns are completed in half-typed statements", "[ide]") {
    const std::string statement = GENERATE(
        as<std::string>(), "SELECT b.^ FROM BUYERS b;", "SELECT b.^\nFROM BUYERS b",
        "SELECT o.ID, b.^, FROM ORDERS o JOIN BUYERS b ON 1 = 1;", "SELECT ^ FROM BUYERS;",
        "SELECT MAX(b.^ FROM BUYERS b;", "SELECT CASE WHEN b.^ FROM BUYERS b WHERE;",
        "SELECT b.^ INTO lv_count FROM BUYERS b WHERE ID = ;", "SELECT 1 FROM BUYERS b WHERE b.^",
        "SELECT 1 FROM BUYERS b WHERE ID = 1 AND (b.^", "SELECT 1 FROM BUYERS b WHERE b.^\nUPDATE ORDERS SET ID = 1;",
        "SELECT 1 FROM ORDERS o JOIN CUSTOMERS b ON o.BUYER = b.^",
        "SELECT 1 FROM ORDERS o JOIN BUYERS b ON b.^ LEFT JOIN RECENT r ON 1 = 1;", "SELECT 1 FROM BUYERS GROUP BY ^",
        "SELECT RANK() OVER (PARTITION BY b.^ FROM BUYERS b;",
        "SELECT 1 FROM BUYERS b WHERE EXISTS (SELECT 1 FROM ORDERS WHERE BUYER = b.^",
        "SELECT x.^ FROM (SELECT * FROM BUYERS) x;", "WITH c AS (SELECT ^ FROM BUYERS",
        "IF EXISTS (SELECT 1 FROM BUYERS WHERE ^", "lt_new = SELECT b.^ FROM BUYERS b\nlt_next = SELECT 1 FROM DUMMY;",
        "INSERT INTO BUYERS (^", "INSERT INTO BUYERS (ID, ^)", "INSERT INTO ORDERS (ID) SELECT ^ FROM BUYERS",
        "UPDATE BUYERS SET ^", "UPDATE BUYERS SET ID = 1, ^ WHERE ID = 2;", "DELETE FROM BUYERS WHERE ^",
        "MERGE INTO ORDERS o USING BUYERS b ON b.^",
        "MERGE INTO ORDERS o USING BUYERS b ON 1 = 1 WHEN MATCHED THEN UPDATE SET BUYER = b.^",
        "BEGIN DECLARE CURSOR c FOR SELECT * FROM BUYERS;\nFOR r AS c DO lv_count = :r.^");
    INFO(statement);
    CHECK(completed(statement, ide::NameKind::column) == Strings{"ID", "TOWN"});
}

TEST_CASE("names are quoted where HANA needs it, and where the user has begun to", "[ide]") {
    CHECK(completed("SELECT o.^ FROM ORDERS o;") == Strings{"ID", "BUYER", "\"net Value\"", "\"GROUP\"", "PLACED"});
    CHECK(completed("SELECT o.\"BU^ FROM \"ORDERS\" o;") == Strings{"\"BUYER\""});

    const AskedProject project(shop, "a.sql", "SELECT o.\"ne^\" FROM ORDERS o;");
    const ide::Completions found = ide::completions_at(*project.file, project.offset);
    REQUIRE(found.items.size() == 1);
    CHECK(found.replaced.in(project.file->text()) == "\"ne\"");
    CHECK(found.items[0].detail == "DECIMAL(9,2)");
}

TEST_CASE("what is offered fits the place", "[ide]") {
    CHECK(completed("SELECT 1 FROM ord^") == Strings{"ORDERS", "ALL_ORDERS"});
    CHECK(completed("SELECT 1 FROM ORDERS, lt_^") == Strings{":lt_towns"});
    CHECK(completed("SELECT 1 FROM :^") == Strings{"lt_towns"});
    CHECK(completed("INSERT INTO buy^") == Strings{"BUYERS"});
    CHECK(completed("WITH mine AS (SELECT 1 A FROM DUMMY) SELECT 1 FROM min^") == Strings{"MINE"});
    CHECK(completed("CALL pl^") == Strings{"PLACE"});
    CHECK(completed("CALL PLACE(iv_^") == Strings{":iv_town", "IV_ID => "});
    CHECK(completed("SELECT t.^ FROM :lt_towns t;") == Strings{"TOWN", "RANK"});
    CHECK(completed("lv_count = :^") == Strings{"lt_towns", "lv_count", "iv_town"});
    CHECK(completed("BEGIN DECLARE lv_inner INT; END;\nlv_^") == Strings{"lv_count"});
    CHECK(completed("SELECT 1 INTO lv^ FROM DUMMY;") == Strings{"lv_count"});
    CHECK(completed("lv_count = ifnu^") == Strings{"IFNULL"});
    for (const char* quiet : {"SELECT 'b.^' FROM BUYERS b;", "-- FROM ^", "/* FROM ^ */", "SELECT ID AS ^ FROM BUYERS;",
                              "SELECT ID F^", "SELECT 1^", "SELECT nobody.^ FROM BUYERS b;"}) {
        INFO(quiet);
        CHECK(completed(quiet).empty());
    }
}

TEST_CASE("completion works in an AMDP method", "[ide]") {
    const std::string text =
        "CLASS zcl_shop IMPLEMENTATION.\n"
        "METHOD run BY DATABASE PROCEDURE FOR HDB LANGUAGE SQLSCRIPT.\n"
        "* it's a comment\n  SELECT b.^ FROM buyers b\nENDMETHOD.\nENDCLASS.\n";
    CHECK(completed_in("zcl_shop.clas.abap", text) == Strings{"ID", "TOWN"});
}

TEST_CASE("a keystroke is checked against the old index, which the next refresh renews", "[ide]") {
    AskedProject project(shop, "a.sql", "^CREATE TABLE T (A INT);");
    const FileId id = project.file->id();
    project.file.reset();
    Workspace& workspace = project.workspace();
    const auto defines = [&](const char* name) {
        return !!workspace.symbols().resolve({Product::hana, "", name}, kinds::relation, id);
    };
    workspace.update(id, "CREATE TABLE U (A INT); SELECT NOTHING FROM BUYERS;");
    workspace.recheck(id);
    CHECK(std::ranges::count(workspace.file(id).result.findings, "unknown-column", &Finding::rule) == 1);
    CHECK((defines("T") && !defines("U")));
    workspace.refresh();
    CHECK((!defines("T") && defines("U")));
}

TEST_CASE("signature help names the argument at the cursor", "[ide]") {
    const std::pair<std::string, std::string> cases[] = {
        {"CALL PLACE(^", "IN IV_ID INTEGER"},
        {"CALL PLACE(MOD(1, 2), ^", "OUT EV_OK BOOLEAN"},
        {"CALL PLACE((1 + ^", "IN IV_ID INTEGER"},
        {"CALL PLACE('a, b^", "IN IV_ID INTEGER"},
        {"CALL PLACE(EV_OK => ^);", "OUT EV_OK BOOLEAN"},
        {"CALL PLACE(1, ?)^;", ""},
        {"INSERT INTO BUYERS (^", ""},
    };
    for (const auto& [statement, expected] : cases) {
        INFO(statement);
        const AskedProject project(shop, "WORK.hdbprocedure", in_procedure(statement));
        const std::optional<ide::SignatureHelp> help = ide::signature_help_at(*project.file, project.offset);
        CHECK((help ? help->signature.parameters.at(help->active).in(help->signature.text) : "") == expected);
    }
    const AskedProject project({}, "a.sql", "SELECT COALESCE(1, 2, 3, ^");
    const std::optional<ide::SignatureHelp> help = ide::signature_help_at(*project.file, project.offset);
    REQUIRE(help);
    CHECK(help->active == help->signature.parameters.size() - 1);
}

}  // namespace loadlint::test
