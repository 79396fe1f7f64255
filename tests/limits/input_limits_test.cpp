#include "source/input_limits.h"

#include <fmt/format.h>

#include "source/text.h"
#include "support/catch.h"
#include "support/samples.h"
#include "support/sandbox.h"

namespace loadlint::test {
namespace {

std::string times(std::size_t count, std::string_view piece) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) text += piece;
    return text;
}

std::string in_atl_function(std::string_view code) {
    return fmt::format(
        "#__AW_Repository_Version '14.2.9.0000';\n"
        "CREATE FUNCTION FN_Sum($a INT IN)\nRETURNS INT\nBEGIN\nRETURN {};\nEND\n",
        code);
}

std::string in_python_operator(std::string_view code) {
    return fmt::format(R"({{"dataflows": {{"DF": {{"kind": "sap.dis.dataflow", "contents": {{"processes": {{"script1":
        {{"component": "com.sap.dataflow.sandboxedPythonOperator", "metadata": {{"config":
        {{"script": "def transform(data):\n  return {}"}}}}}}}}}}}}}}}})",
                       code);
}

/// One file of each language, with `value` where a value can stand.
void write_in_each_language(const Sandbox& sandbox, const std::string& value) {
    sandbox.write("a.sql", "SELECT " + value + " FROM T;");
    sandbox.write("b.asddls", "define view entity Z as select from t { key " + value + " as x }");
    sandbox.write("c.atl", in_atl_function(value));
    sandbox.write("d.json", in_python_operator(value));
}

}  // namespace

TEST_CASE("brackets or a string that stay open without end make a file unreadable", "[limits]") {
    const Sandbox sandbox;
    const bool is_string = GENERATE(false, true);
    write_in_each_language(sandbox,
                           is_string ? "'" + std::string(limits::unclosed_bytes + 1, 'x') : times(70'000, "("));
    CHECK(sandbox.reported("findings", "rule") == Lines(4, "unreadable-file"));
}

TEST_CASE("an ABAP SELECT may have a very long condition before its INTO", "[limits]") {
    const Sandbox sandbox;
    sandbox.write("z.abap", "REPORT z.\nDO.\nWAIT UP TO 1 SECONDS.\nSELECT SINGLE a FROM t WHERE a = b" +
                                times(10'000, " OR a = b") + " INTO x.\nENDDO.\n");
    CHECK(sandbox.reported("findings", "rule") == Lines{"unbounded-wait-loop"});
}

TEST_CASE("an ABAP statement may end at an opening bracket", "[limits]") {
    const Sandbox sandbox;
    sandbox.write("z.abap", "REPORT z.\nWHILE is_busy(.\nWAIT UP TO 1 SECONDS.\nENDWHILE.\n");
    CHECK(sandbox.reported("files", "kind") == Lines{"abap-wait-loops"});
}

TEST_CASE("nesting without brackets is bounded too", "[limits]") {
    const Sandbox sandbox;
    sandbox.write("a.sql", "SELECT " + times(40'000, "CASE WHEN "));
    sandbox.write("b.asddls", "define view entity Z as select from t { key " + times(40'000, "case when "));
    sandbox.write("c.sql", "SELECT " + times(70'000, "["));
    sandbox.write("d.json", R"({"taskchains": {"A": )" + times(70'000, "["));
    sandbox.write("e.xml", "<DataIntegratorExport>" + times(70'000, "<a>"));
    const Lines messages = sandbox.reported("findings", "message");
    CHECK(messages.size() == 5);
    for (const std::string& message : messages) CHECK(contains(message, "nested more than"));
}

TEST_CASE("a short string that is not closed is a syntax error", "[limits]") {
    const Sandbox sandbox;
    sandbox.write("a.sql", "SELECT 'a FROM T;");
    CHECK(sandbox.findings() == Lines{"a.sql:1:8 syntax-error"});
}

TEST_CASE("a long chain of operators is not deep", "[limits]") {
    const Sandbox sandbox;
    write_in_each_language(sandbox, times(2'000, "1 - 2 + ") + "data");
    const std::vector<std::string> only_reading{"--select", "unreadable-file,syntax-error,unbounded-wait-loop"};
    CHECK(sandbox.reported("files", "path", only_reading).size() == 4);
    CHECK(sandbox.findings(only_reading).empty());
    CHECK(sandbox.reported("not_checked", "reason", only_reading).empty());
}

TEST_CASE("the operands of a long chain are still checked", "[limits]") {
    const Sandbox sandbox;
    sandbox.write("a.sql", "SELECT " + times(1'000, "1 - ") + "\nCASE WHEN A = NULL THEN 1 END - 1 FROM T;");
    CHECK(sandbox.reported("findings", "rule") == Lines{"null-comparison"});
}

TEST_CASE("past the limit of findings, the most severe are kept and the rest are counted", "[limits]") {
    const Sandbox sandbox;
    sandbox.write("loadlint.toml", "[rules]\nnull-comparison = \"note\"\n");
    sandbox.write("a.sql", times(limits::findings_per_file, "DELETE FROM T WHERE A = NULL;\n") + sample::faulty_sql);
    sandbox.write("b.sql", "DELETE FROM T WHERE B = NULL;\n");
    const std::string report = sandbox.run({"check", "--format", "concise"}).out;
    CHECK(contains(report, "a.sql has 10001 findings, and only 10000 are reported"));
    CHECK(contains(report, "a.sql:10001:13: error"));
    CHECK(contains(report, "b.sql:1:"));
}

TEST_CASE("an external entity is not read", "[limits]") {
    const Sandbox sandbox;
    sandbox.write("name.ent", "FROM_OUTSIDE");
    sandbox.write("a.xml", fmt::format(R"(<?xml version="1.0"?><!DOCTYPE d [<!ENTITY e SYSTEM "file://{}/name.ent">]>
        <p:tableData xmlns:p="http://www.sap.com/adt/dataPreview">
        <p:columns><p:metadata p:name="DTP"/><p:dataSet><p:data>DTP_&e;</p:data></p:dataSet></p:columns>
        <p:columns><p:metadata p:name="TGTTP"/><p:dataSet><p:data>ADSO</p:data></p:dataSet></p:columns>
        <p:columns><p:metadata p:name="ERRORHANDLING"/><p:dataSet><p:data>1</p:data></p:dataSet></p:columns>
        <p:columns><p:metadata p:name="SEMANTIC_GROUP"/><p:dataSet><p:data/></p:dataSet></p:columns>
        </p:tableData>)",
                                       sandbox.root().string()));
    const Lines objects = sandbox.reported("findings", "object", {"--select", "missing-semantic-group"});
    REQUIRE(objects.size() == 1);
    CHECK(upper(objects[0]) == "DTP_&E;");
}

}  // namespace loadlint::test
