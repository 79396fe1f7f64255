#include <fmt/format.h>

#include <random>

#include "lsp/editor.h"
#include "source/text.h"

namespace loadlint::test {

TEST_CASE("an unsaved buffer is checked, and positions count what the editor asked for", "[lsp]") {
    const Sandbox sandbox;
    const bool counts_bytes = GENERATE(false, true);
    Editor editor(sandbox,
                  counts_bytes ? Value{{"general", {{"positionEncodings", {"utf-16", "utf-8"}}}}} : Value::object());
    editor.open("new file.sql", "SELECT '\xF0\x9F\x9A\x9A' AS TRUCK FROM T;");
    const int alias = counts_bytes ? 17 : 15;
    editor.replace("new file.sql", range(0, alias, alias + 5), "ORDER");
    editor.finish();
    CHECK(editor.findings("new file.sql") ==
          Found{fmt::format("new file.sql:1:{} unquoted-reserved-identifier", alias + 1)});
}

TEST_CASE("a finding offers its page, its fix and a way to ignore it", "[lsp]") {
    const Sandbox sandbox;
    Editor editor(sandbox, Value::parse(R"({"textDocument": {"codeAction": {"codeActionLiteralSupport": {}}}})"));
    editor.open("a.sql", "SELECT 1\r\n  AS order FROM T;");
    const int hover = editor.ask("textDocument/hover", "a.sql", range(1, 6, 6));
    const int elsewhere = editor.ask("textDocument/hover", "a.sql", range(0, 1, 1));
    const int actions = editor.ask("textDocument/codeAction", "a.sql", range(1, 6, 6));
    editor.finish();

    CHECK(contains(editor.reply(hover)["result"]["contents"]["value"].get<std::string>(), "error 257"));
    CHECK(editor.reply(elsewhere)["result"].is_null());
    const auto edit_of = [&](std::size_t action) {
        return editor.reply(actions)["result"][action]["edit"]["changes"][editor.uri("a.sql")][0];
    };
    CHECK_FALSE(editor.reply(actions)["result"][0].contains("isPreferred"));
    CHECK(edit_of(0) == Value{{"range", range(1, 5, 10)}, {"newText", "\"ORDER\""}});
    CHECK(edit_of(1) ==
          Value{{"range", range(1, 0, 0)}, {"newText", "  -- loadlint: ignore[unquoted-reserved-identifier]\r\n"}});
}

TEST_CASE("an ignore comment is ABAP's outside an AMDP method, and SQL's inside", "[lsp]") {
    const Sandbox sandbox;
    Editor editor(sandbox, Value::parse(R"({"textDocument": {"codeAction": {"codeActionLiteralSupport": {}}}})"));
    const std::string path = "zcl.clas.abap";
    editor.open(path, R"(CLASS zcl IMPLEMENTATION.
  METHOD m BY DATABASE PROCEDURE FOR HDB LANGUAGE SQLSCRIPT.
    SELECT 1 AS order FROM DUMMY;
  ENDMETHOD.
  METHOD w.
    DO.
      WAIT UP TO 5 SECONDS.
    ENDDO.
  ENDMETHOD.
ENDCLASS.
)");
    const int in_sql = editor.ask("textDocument/codeAction", path, range(2, 17, 17));
    const int in_abap = editor.ask("textDocument/codeAction", path, range(5, 5, 5));
    editor.finish();

    const auto comment_of = [&](int request) -> Value {
        return editor.reply(request)["result"].back()["edit"]["changes"][editor.uri(path)][0]["newText"];
    };
    CHECK(comment_of(in_sql) == "    -- loadlint: ignore[unquoted-reserved-identifier]\n");
    CHECK(comment_of(in_abap) == "    \" loadlint: ignore[unbounded-wait-loop]\n");
}

TEST_CASE("a client that has not announced code actions gets none", "[lsp]") {
    const Sandbox sandbox;
    Editor editor(sandbox);
    editor.open("a.sql", "SELECT 1 AS order FROM T;");
    const int actions = editor.ask("textDocument/codeAction", "a.sql", range(0, 13, 13));
    editor.finish();
    CHECK(editor.reply(actions)["result"] == Value::array());
}

TEST_CASE("a project finding follows an edit in another buffer", "[lsp]") {
    const Sandbox sandbox;
    sandbox.copy_from("testdata/demo");
    const std::string reader = "hana/LOAD_STOCK.hdbprocedure";
    const std::string writer = "hana/BOOK_STOCK.hdbprocedure";
    const bool is_mended = GENERATE(false, true);
    Editor editor(sandbox);
    editor.open(reader, sandbox.read(reader));
    editor.ask("textDocument/hover", reader, range(0, 0, 0));
    if (is_mended)
        editor.open(writer,
                    "PROCEDURE BOOK_STOCK AS BEGIN UPDATE STOCK_CHANGES SET CHANGED_AT = CURRENT_TIMESTAMP; END");
    editor.finish();

    REQUIRE(editor.diagnostics(reader).size() == (is_mended ? 0 : 1));
    if (!is_mended)
        CHECK(editor.diagnostics(reader)[0]["relatedInformation"][0]["location"]["uri"] == editor.uri(writer));
}

TEST_CASE("suppressions, the baseline and `exclude` hold, and other files stay quiet", "[lsp]") {
    const Sandbox sandbox;
    const std::string fault = "SELECT 1 AS ORDER FROM T;\n";
    sandbox.write("old.sql", fault);
    sandbox.write("loadlint.toml", "baseline = \"known.json\"\nexclude = [\"legacy/**\"]\n");
    REQUIRE(sandbox.run({"check", "--write-baseline", "known.json"}).status == 0);

    Editor editor(sandbox);
    editor.open("old.sql", "\n" + fault + "SELECT 1 AS GROUP FROM T;");
    editor.open("ignored.sql", "-- loadlint: ignore[unquoted-reserved-identifier] on purpose\n" + fault);
    editor.open("legacy/a.sql", fault);
    editor.open("package.json", "{\"name\": ");
    editor.finish();
    CHECK(editor.findings("old.sql") == Found{"old.sql:3:13 unquoted-reserved-identifier"});
    for (const char* quiet : {"ignored.sql", "legacy/a.sql", "package.json"}) CHECK(editor.diagnostics(quiet).empty());
}

TEST_CASE("a malformed message gets an error, and the server lives on", "[lsp]") {
    const Sandbox sandbox;
    Editor editor(sandbox);
    editor.send_raw("Content-Length: 5\r\n\r\n{nope");
    editor.send_raw("Content-Length: many\r\n\r\n{}");
    editor.send_raw("Content-Length: 100000\r\n\r\n" + std::string(100000, '['));
    const int unknown = editor.request("textDocument/rename", {});
    const int lacking = editor.request("textDocument/hover", Value::object());
    editor.notify("textDocument/didOpen", 7);
    editor.open("a.sql", "SELECT FROM;");
    editor.finish();

    CHECK(std::ranges::count_if(editor.received, [](const Value& message) {
              return message.value(Value::json_pointer("/error/code"), 0) == -32700;
          }) == 3);
    CHECK(editor.reply(unknown)["error"]["code"] == -32601);
    CHECK(editor.reply(lacking)["error"]["code"] == -32602);
    CHECK(editor.findings("a.sql") == Found{"a.sql:1:8 syntax-error"});
}

TEST_CASE("after random edits the diagnostics equal `check` on the same text", "[lsp]") {
    const std::string path = GENERATE("hana/LOAD_STOCK.hdbprocedure", "hana/WAIT_FOR_COUNT.hdbprocedure",
                                      "datasphere/schedules.csv", "datasphere/TF_DELIVERIES.json");
    std::mt19937 random(11);
    for (int round = 0; round < 6; ++round) {
        const Sandbox sandbox;
        sandbox.copy_from("testdata/demo");
        std::string text = sandbox.read(path);
        Editor editor(sandbox);
        editor.open(path, text);
        for (int edit = 0; edit <= round; ++edit) {
            constexpr std::string_view typed[] = {"", "\n", " ", "\xC3\xA4", " AS ORDER ", ";", "-- ", "= NULL"};
            const lsp::Positions positions(text, lsp::PositionUnit::utf16);
            const int first = static_cast<int>(random() % 50);
            const Span span = positions.span_of(range(static_cast<int>(random() % positions.lines().line_count()),
                                                      first, first + static_cast<int>(random() % 4)));
            const std::string_view inserted = typed[random() % std::size(typed)];
            editor.replace(path, positions.range_of(span), inserted);
            editor.ask("textDocument/hover", path, range(0, 0, 0));
            text.replace(span.begin, span.size(), inserted);
        }
        editor.finish();

        sandbox.write(path, text);
        Found expected = sandbox.findings({path});
        std::erase_if(expected, [&](const std::string& finding) { return !finding.starts_with(path); });
        INFO(text);
        CHECK(editor.findings(path) == expected);
    }
}

}  // namespace loadlint::test
