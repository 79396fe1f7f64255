#include "source/encoding.h"
#include "source/text.h"
#include "support/catch.h"
#include "support/samples.h"
#include "support/sandbox.h"

namespace loadlint::test {
namespace {

std::string saved_as(const std::string& encoding, std::string_view text) {
    return encode_text(text, {encoding, ""});
}

}  // namespace

TEST_CASE("`encoding` holds for the files that name none, scope by scope", "[encoding]") {
    const Sandbox sandbox;
    sandbox.write("loadlint.toml", "encoding = 'windows-1252'\n[[scope]]\npath = 'jp/**'\nencoding = 'cp932'\n");
    sandbox.write("T.hdbtable",
                  "\xEF\xBB\xBF"
                  "COLUMN TABLE T (\"PREIS_€\" INT)");
    sandbox.write("a.sql", saved_as("CP1252", "SELECT \"PREIS_€\" FROM T;"));
    sandbox.write("jp/a.sql", saved_as("CP932", "SELECT A AS 予定表 FROM U;"));
    CHECK(sandbox.findings().empty());

    sandbox.write("jp/a.sql", "SELECT '\x81");
    CHECK(sandbox.findings() == Lines{"jp/a.sql:1:1 unreadable-file"});
    CHECK(contains(sandbox.run({"check"}).out, "byte 9 is not valid in the encoding cp932"));
}

TEST_CASE("an unknown encoding is a fault of the configuration", "[encoding]") {
    const Sandbox sandbox;
    sandbox.write("loadlint.toml", std::string("encoding = ") + GENERATE("'ansi-ish'", "''", "'latin1//IGNORE'"));
    const RunResult result = sandbox.run({"check"});
    CHECK(result.status == 2);
    CHECK(contains(result.err, "loadlint.toml:1:12: unknown encoding"));
}

TEST_CASE("a header or a mark wins over the configured encoding", "[encoding]") {
    CHECK(decode_text("<?xml version='1.0' encoding='UTF-8'?>ä", "cp1252").text.ends_with(">ä"));
    CHECK(decode_text("<?xml version='1.0'?>\x80", "cp1252").text.ends_with(">€"));
    CHECK(decode_text(std::string("a\0", 2), "utf-16le").text == "a");
    CHECK(decode_text("Ha", "cp1258").text == "Ha");
}

TEST_CASE("a fix keeps the encoding, or is left out", "[encoding]") {
    const Sandbox sandbox;
    sandbox.write("loadlint.toml", "encoding = 'cp932'");
    sandbox.write("a.sql", saved_as("CP932", "SELECT 予定表 AS GROUP FROM T;\n"));
    // One of two spellings of the sign "because".
    const std::string ambiguous = "-- \x87\x9A\n" + sample::faulty_sql;
    sandbox.write("b.sql", ambiguous);
    const std::string fixed = saved_as("CP932", "SELECT 予定表 AS \"GROUP\" FROM T;\n");
    CHECK(contains(sandbox.run({"check", "--diff"}).out, "+" + fixed));
    CHECK(contains(sandbox.run({"check", "--fix"}).err, "would change other bytes"));
    CHECK(sandbox.read("a.sql") == fixed);
    CHECK(sandbox.read("b.sql") == ambiguous);
}

TEST_CASE("a finding that an encoding may have caused says so", "[encoding]") {
    const Sandbox sandbox;
    const auto is_blamed = [&](std::string_view table, std::string_view query, const std::string& culprit) {
        sandbox.write("T.hdbtable", table);
        sandbox.write("a.sql", query);
        const Lines messages = sandbox.reported("findings", "message");
        REQUIRE(messages.size() == 1);
        return contains(messages.front(), culprit + " is not UTF-8: set `encoding`");
    };
    const std::string table = "COLUMN TABLE T (\"HÖHE\" INT)";
    const std::string query = "SELECT \"HÖHE\" FROM T;";
    CHECK(is_blamed(table, saved_as("CP1252", query), "a.sql"));
    CHECK(is_blamed(saved_as("CP1252", table), query, "T.hdbtable"));
    CHECK(is_blamed(table, saved_as("CP932", "SELECT A AS 予定表 FROM U;"), "a.sql"));
    CHECK_FALSE(is_blamed(table, saved_as("CP1252", "/* Höhe */ SELECT BREITE FROM T;"), ""));
    CHECK_FALSE(is_blamed(table, "SELECT \"LÄNGE\" FROM T;", ""));
}

}  // namespace loadlint::test
