#include <fmt/format.h>

#include <random>

#include "model/symbol.h"
#include "readers/sqlscript/embedded_sql.h"
#include "source/documents/json.h"
#include "source/errors.h"
#include "source/files.h"
#include "support/catch.h"
#include "support/read_sql.h"
#include "support/sandbox.h"

namespace loadlint::test {
namespace {

/// An expression with every operation in brackets.
std::string bracketed(const Expr& expr, std::string_view text) {
    if (expr.operands.empty()) return std::string(expr.span.in(text));
    std::string result;
    for (const Expr* operand : expr.operands) result += (result.empty() ? "(" : " ") + bracketed(*operand, text);
    return result + ")";
}

std::string grouping_of(std::string_view condition) {
    const ReadSql sql(fmt::format("DELETE FROM T WHERE {}", condition));
    REQUIRE(sql.file.syntax_faults.empty());
    return bracketed(*sql.file.routines.back().body[0]->as<Write>()->where, sql.text);
}

}  // namespace

TEST_CASE("operators group by precedence, and chains are one node", "[sqlscript]") {
    CHECK(grouping_of("a = 1 OR b = 2 AND NOT c = 3") == "((a 1) ((b 2) ((c 3))))");
    CHECK(grouping_of("a + b * c - d < e || f || g") == "(((a (b c)) d) (e f g))");
    CHECK(grouping_of("a BETWEEN 1 AND 2 AND b IN (3, 4) AND c IS NULL") == "((a 1 2) (b 3 4) (c))");
}

TEST_CASE("a variable resolves to the innermost declaration", "[sqlscript]") {
    const ReadSql sql("DO BEGIN DECLARE v INT; BEGIN DECLARE \"V\" DATE; v = 1; END; t = SELECT :v FROM :u; END;");
    const Routine& block = sql.file.routines.front();
    std::vector<const Variable*> used;
    for (const Expr* expr : block.expressions) {
        if (expr->kind == ExprKind::variable) used.push_back(expr->variable);
    }
    REQUIRE(used.size() == 4);
    CHECK(used[0]->type.family == TypeFamily::date);
    CHECK(used[1]->kind == VariableKind::implicit);
    CHECK(used[2]->type.family == TypeFamily::integer);
    CHECK(used[3] == nullptr);
}

TEST_CASE("a table's definition becomes a fact, with HANA's case rules", "[sqlscript]") {
    const ReadSql sql(R"(COLUMN TABLE s."Orders" (id INT, "net" DECIMAL(15, 2) NOT NULL DEFAULT 0, PRIMARY KEY (ID)))",
                      "t.hdbtable");
    std::vector<Symbol> tables;
    sql.file.definitions.unpack({}, tables);
    REQUIRE(tables.size() == 1);
    CHECK(tables[0].name.qualified() == "S.Orders");
    CHECK(tables[0].column("ID")->is_key);
    CHECK(tables[0].column("net")->type == DataType{TypeFamily::decimal, 15, 2, SqlType::decimal});
    CHECK(tables[0].column("net")->has_default);
}

TEST_CASE("key-value files of XS classic and classes without AMDP are none of ours", "[sqlscript]") {
    CHECK(ReadSql("// orders\ntable.schemaName = \"S\";", "t.hdbtable").file.kind.empty());
    CHECK(ReadSql("METHOD m. x = |METHOD n BY DATABASE PROCEDURE FOR HDB LANGUAGE SQLSCRIPT.|. ENDMETHOD.", "c.abap")
              .file.kind.empty());
}

TEST_CASE("no-break spaces part the words of an AMDP class", "[sqlscript]") {
    std::string text;
    for (const char c : std::string_view("CLASS c DEFINITION. METHODS m IMPORTING VALUE(n) TYPE i. ENDCLASS.\n"
                                         " METHOD m BY DATABASE PROCEDURE FOR HDB LANGUAGE SQLSCRIPT.\n"
                                         " DELETE FROM t;\n ENDMETHOD .")) {
        text += c == ' ' ? "\u00a0" : std::string(1, c);
    }
    const ReadSql sql(text, "c.abap");
    REQUIRE(sql.file.routines.size() == 1);
    CHECK(sql.file.routines[0].title == "C=>M");
    CHECK(sql.file.routines[0].parameters.size() == 1);
    CHECK(sql.file.syntax_faults.empty());
}

TEST_CASE("embedded SQL has the positions of its host", "[sqlscript]") {
    const std::string json = R"({"sql": "SELECT \"A\",\r\n\t'\u00e4' AS order FROM T"})";
    const JsonDocument document(json);
    FileModel file{{}, "v.json", json};
    const Routine& view = sqlscript::read_embedded_sql(document.embedded(document.root()["sql"]), {}, file);
    REQUIRE(view.reserved_names.size() == 1);
    CHECK(view.reserved_names[0].word.span.in(json) == "order");
}

TEST_CASE("long chains are read, and deep nesting is refused", "[sqlscript]") {
    const auto repeated = [](std::string_view part) {
        std::string text;
        for (int i = 0; i < 3000; ++i) text += part;
        return text;
    };
    CHECK(ReadSql("v = 'a'" + repeated(" || 'b'")).file.syntax_faults.empty());
    for (const char* opener : {"(", "BEGIN ", "IF a = 1 THEN "})
        CHECK_THROWS_AS(ReadSql(repeated(opener) + "v = 1"), ReadError);
    CHECK_THROWS_AS(ReadSql("v = " + repeated("- ") + "1"), ReadError);
}

TEST_CASE("code with a part cut out is read to its end, with every place inside the text", "[sqlscript]") {
    const std::string whole = read_bytes(source_root() / "testdata/rules/syntax-error/quiet-valid-forms/forms.sql");
    std::mt19937 random(7);
    for (int round = 0; round < 200; ++round) {
        const ReadSql sql(std::string(whole).erase(random() % whole.size(), 1 + random() % 40));
        INFO(sql.text);
        REQUIRE(sql.file.routines.back().kind == RoutineKind::script);
        for (const SyntaxFault& fault : sql.file.syntax_faults)
            CHECK(Span::between(0, sql.text.size()).contains(fault.span));
    }
}

}  // namespace loadlint::test
