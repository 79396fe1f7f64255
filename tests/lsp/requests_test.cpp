#include <fmt/format.h>

#include <random>

#include "lsp/editor.h"
#include "source/text.h"
#include "support/random_text.h"

namespace loadlint::test {
namespace {

const Value modern_client = Value::parse(R"({"textDocument": {
    "hover": {"contentFormat": ["markdown"]},
    "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
    "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": true}}},
    "semanticTokens": {"tokenTypes": ["comment", "class", "keyword", "property", "macro"],
                       "tokenModifiers": ["declaration"]}}})");

/// Every range in an answer, however deep, runs forward.
bool has_sound_ranges(const Value& answer) {
    if (answer.is_object() && answer.contains("start") && answer.contains("end")) {
        const auto place = [](const Value& position) { return std::pair(position["line"], position["character"]); };
        return place(answer["start"]) <= place(answer["end"]);
    }
    return !answer.is_structured() || std::all_of(answer.begin(), answer.end(), has_sound_ranges);
}

}  // namespace

TEST_CASE("places in a file that is not open count the negotiated units", "[lsp]") {
    const Sandbox sandbox;
    sandbox.write("t.sql", "\xEF\xBB\xBF-- tables\r\n/* \xF0\x9F\x9A\x9A */ CREATE TABLE T (A INT);");
    const bool counts_bytes = GENERATE(false, true);
    Editor editor(sandbox, counts_bytes ? Value{{"general", {{"positionEncodings", {"utf-8"}}}}} : Value::object());
    const int symbols = editor.request("workspace/symbol", {{"query", "t"}});
    editor.open("a.sql", "SELECT A FROM T;");
    const int definition = editor.ask("textDocument/definition", "a.sql", range(0, 14, 14));
    editor.finish();

    const int start = counts_bytes ? 24 : 22;
    const Value table{{"uri", editor.uri("t.sql")}, {"range", range(1, start, start + 1)}};
    CHECK(editor.reply(definition)["result"] == Value::array({table}));
    CHECK(editor.reply(symbols)["result"][0]["location"] == table);
}

TEST_CASE("findings and answers follow an unsaved edit of a definition", "[lsp]") {
    const Sandbox sandbox;
    sandbox.write("T.hdbtable", "COLUMN TABLE T (OLD INT)");
    Editor editor(sandbox);
    editor.open("V.hdbview", "VIEW V AS SELECT OLD AS A FROM T");
    editor.open("T.hdbtable", "COLUMN TABLE T (OLD INT)");
    const int before = editor.ask("textDocument/definition", "V.hdbview", range(0, 18, 18));
    editor.replace("T.hdbtable", range(0, 16, 19), "FRESH");
    const int after = editor.ask("textDocument/definition", "V.hdbview", range(0, 18, 18));
    const int completion = editor.ask("textDocument/completion", "V.hdbview", range(0, 17, 17));
    editor.finish();

    CHECK(editor.reply(before)["result"][0]["range"] == range(0, 16, 19));
    CHECK(editor.reply(after)["result"] == Value::array());
    CHECK(editor.reply(completion)["result"]["items"][0]["textEdit"] ==
          Value{{"range", range(0, 17, 17)}, {"newText", "FRESH"}});
    CHECK(editor.findings("V.hdbview") == Found{"V.hdbview:1:18 unknown-column"});
}

TEST_CASE("answers take only the forms that the client has announced", "[lsp]") {
    const Sandbox sandbox;
    const bool is_modern = GENERATE(false, true);
    Editor editor(sandbox, is_modern ? modern_client : Value::object());
    editor.open("a.sql", "CREATE TABLE T (A INT); /* one\n\ntwo */ SELECT MOD(A, 2) FROM T;");
    const int hover = editor.ask("textDocument/hover", "a.sql", range(2, 18, 18));
    const int symbols = editor.ask("textDocument/documentSymbol", "a.sql", range(0, 0, 0));
    const int signature = editor.ask("textDocument/signatureHelp", "a.sql", range(2, 21, 21));
    const int tokens = editor.ask("textDocument/semanticTokens/full", "a.sql", range(0, 0, 0));
    editor.finish();

    CHECK(editor.reply(hover)["result"]["contents"] ==
          (is_modern ? Value{{"kind", "markdown"}, {"value", "```sql\nA INTEGER\n```\n\nColumn of table T."}}
                     : Value{{"kind", "plaintext"}, {"value", "A INTEGER\n\nColumn of table T."}}));
    const Value outline = editor.reply(symbols)["result"];
    CHECK((is_modern ? outline[0]["children"][0]["name"] : outline[1]["name"]) == "A");
    CHECK(editor.reply(signature)["result"]["activeParameter"] == 1);
    CHECK(editor.reply(signature)["result"]["signatures"][0]["parameters"][0]["label"].is_array() == is_modern);

    const Value capabilities = editor.reply(1)["result"]["capabilities"];
    REQUIRE(capabilities.contains("semanticTokensProvider") == is_modern);
    if (!is_modern) return;
    const Value& legend = capabilities["semanticTokensProvider"]["legend"]["tokenTypes"];
    const std::vector<std::size_t> data = editor.reply(tokens)["result"]["data"];
    Found coloured;
    for (std::size_t i = 0; i + 4 < data.size(); i += 5) {
        coloured.push_back(fmt::format("{} {} {} {}{}", data[i], data[i + 1], data[i + 2],
                                       legend.at(data[i + 3]).get<std::string>(), data[i + 4] == 1 ? "!" : ""));
    }
    CHECK(coloured == Found{"0 0 6 keyword", "0 7 5 keyword", "0 6 1 class!", "0 3 1 property!", "0 8 6 comment",
                            "2 0 6 comment", "0 7 6 keyword", "0 11 1 property", "0 6 4 keyword", "0 5 1 class"});
}

TEST_CASE("a hover holds no secret, and no markup of the user's", "[lsp]") {
    const Sandbox sandbox;
    Editor editor(sandbox, modern_client);
    const std::string text =
        "CREATE TABLE \"![x](y)<b>\" (\"```\" INT);\n"
        "DO BEGIN DECLARE password NVARCHAR(20) = 'Tr0ub4dor'; SELECT :password FROM DUMMY; END;\n"
        "CREATE USER U PASSWORD \"Tr0ub4dor\";";
    editor.open("a.sql", text);
    const int column = editor.ask("textDocument/hover", "a.sql", range(0, 29, 29));
    for (int at = 0; at < 80; at += 2) {
        for (const int line : {1, 2}) editor.ask("textDocument/hover", "a.sql", range(line, at, at));
    }
    editor.finish();

    CHECK(editor.reply(column)["result"]["contents"]["value"] ==
          "``````sql\n\"```\" INTEGER\n``````\n\nColumn of table !\\[x\\](y)\\<b\\>.");
    CHECK(contains(Value(editor.received).dump(), "DECLARE PASSWORD NVARCHAR(20)"));
    CHECK(find_ignoring_case(Value(editor.received).dump(), "TR0UB4DOR") == std::string_view::npos);
}

TEST_CASE("any request at any position of broken text gets a result", "[lsp]") {
    const std::string path =
        GENERATE("hana/LOAD_STOCK.hdbprocedure", "hana/STOCK_BY_GROUP.hdbview", "hana/STOCK.hdbtable", "soup.sql",
                 "zcl_soup.clas.abap", "datasphere/schedules.csv", "datasphere/TF_DELIVERIES.json");
    const std::vector<std::string_view> pieces{"SELECT ",
                                               " FROM ",
                                               " WHERE ",
                                               " JOIN ",
                                               " ON ",
                                               " INTO ",
                                               "INSERT ",
                                               "UPDATE ",
                                               " SET ",
                                               "MERGE ",
                                               "CALL ",
                                               "WITH ",
                                               " AS ",
                                               "BEGIN ",
                                               " END",
                                               "IF ",
                                               " THEN ",
                                               "CASE ",
                                               " ORDER BY ",
                                               "DECLARE ",
                                               "STOCK",
                                               " s",
                                               "s.",
                                               "MAX",
                                               "BOOK_STOCK",
                                               "CHANGED_AT",
                                               ":",
                                               ":LV_START",
                                               "::",
                                               ".",
                                               "*",
                                               ",",
                                               "(",
                                               ")",
                                               "\"",
                                               "'",
                                               ";",
                                               " => ",
                                               "--",
                                               "/*",
                                               "\n",
                                               "\r\n",
                                               " ",
                                               "1",
                                               "\xC3\xA4",
                                               "\xF0\x9F\x9A\x9A",
                                               "\xEF\xBB\xBF",
                                               "\xE2\x80\x9C",
                                               "\xC2\xA0",
                                               ":\xC2\xA0"};
    const Sandbox sandbox;
    sandbox.copy_from("testdata/demo");
    sandbox.write("soup.sql", "");
    sandbox.write("zcl_soup.clas.abap",
                  "METHOD m BY DATABASE PROCEDURE FOR HDB LANGUAGE SQLSCRIPT.\n"
                  "  SELECT s.ARTICLE, MAX(QUANTITY) FROM STOCK s GROUP BY s.ARTICLE;\nENDMETHOD.");
    std::mt19937 random(21);
    Editor editor(sandbox, modern_client);
    std::map<int, std::string> asked;
    for (int round = 0; round < 25; ++round) {
        std::string text = sandbox.read(path);
        const std::size_t cut = random() % (text.size() + 1);
        const std::string typed = random_text(random, pieces, text.empty() ? 25 : 5);
        text.replace(cut, random() % 8 == 0 ? text.size() : random() % 6, typed);
        editor.open(path, text);
        const lsp::Positions positions(text, lsp::PositionUnit::utf16);
        const auto near = static_cast<std::uint32_t>(cut + typed.size());
        const auto anywhere = static_cast<std::uint32_t>(random() % (text.size() + 1));
        for (const Value& where : {positions.range_of({near, near}), positions.range_of({anywhere, anywhere}),
                                   range(static_cast<int>(random() % 40), static_cast<int>(random() % 200), 200)}) {
            for (const char* method : {"completion", "signatureHelp", "definition", "references", "hover",
                                       "documentSymbol", "semanticTokens/full"}) {
                asked[editor.ask(fmt::format("textDocument/{}", method), path, where)] =
                    fmt::format("{} at {} of\n{}", method, where.dump(), text);
            }
        }
    }
    editor.finish();

    for (const Value& message : editor.received) {
        CHECK(message.value("method", "") != "window/showMessage");
        const auto question = asked.find(message.value("id", 0));
        if (question == asked.end()) continue;
        INFO(question->second << "\n" << message.dump());
        CHECK((message.contains("result") && has_sound_ranges(message["result"])));
        asked.erase(question);
    }
    CHECK(asked.empty());
}

}  // namespace loadlint::test
