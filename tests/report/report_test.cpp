#include "report/report.h"

#include <nlohmann/json.hpp>

#include "report/excerpt.h"
#include "source/text.h"
#include "source/unicode.h"
#include "support/catch.h"
#include "support/random_text.h"

namespace loadlint::test {
namespace {

/// One file with one finding, at `marked`.
Results results_with(const std::string& text, std::string_view marked, const std::string& path = "a.sql") {
    Results results;
    results.files.push_back({path, "db/" + path, "sql", false, true, std::make_shared<const ShownText>(text)});
    const std::size_t at = text.find(marked);
    results.findings.push_back({.where = {{}, Span::between(at, at + marked.size())},
                                .object = "LOAD",
                                .message = "LOAD is wrong",
                                .help = "mend it",
                                .rule = "syntax-error",
                                .fingerprint = Fingerprint{0xff}});
    return results;
}

nlohmann::json sarif_run(const Results& results, const ReportOptions& options = {}) {
    return nlohmann::json::parse(sarif_report(results, options)).at("runs").at(0);
}

/// The value at a JSON pointer, as text.
std::string at(const nlohmann::json& json, const std::string& pointer) {
    const nlohmann::json& value = json.at(nlohmann::json::json_pointer(pointer));
    return value.is_string() ? value.get<std::string>() : value.dump();
}

}  // namespace

TEST_CASE("the text report marks the place and its related places", "[report]") {
    Results results = results_with("é = 1;\r\n\r\n\tä = bad;\r\n", "bad");
    results.findings[0].related = {{{{}, {0, 2}}, "set here"}, {{{}, {9, 9}}, "an empty line"}};
    CHECK(text_report(results, {}) ==
          "error[syntax-error]: LOAD is wrong\n"
          " --> a.sql:3:6\n"
          "  |\n"
          "3 |  ä = bad;\n"
          "  |      ^^^\n"
          " ::: a.sql:1:1\n"
          "  |\n"
          "1 | é = 1;\n"
          "  | - set here\n"
          " ::: a.sql:2:1: an empty line\n"
          "  = help: mend it\n"
          "\n"
          "Checked 1 file: 1 error.\n");
    CHECK(concise_report(results, {}) == "a.sql:3:6: error[syntax-error]: LOAD is wrong\nChecked 1 file: 1 error.\n");
}

TEST_CASE("what was not checked is one line, unless it is asked for or fails the gate", "[report]") {
    Results results = results_with("x", "x");
    results.findings.clear();
    results.not_checked.push_back({{}, "LOAD", "no history", "syntax-error"});
    const std::string required[] = {"syntax-error"};
    CHECK(text_report(results, {}).starts_with("Not checked: 1 item for syntax-error."));
    CHECK(
        text_report(results, {.is_verbose = true}).starts_with("a.sql: not checked[syntax-error]: LOAD: no history\n"));
    CHECK(contains(text_report(results, {.require_checked = required}), "no history (the rule is in require-checked)"));

    const nlohmann::json notice = sarif_run(results)["invocations"][0]["toolExecutionNotifications"][0];
    CHECK(at(notice, "/message/text") == "not checked: LOAD: no history");
    CHECK(at(notice, "/associatedRule/id") == "syntax-error");
    CHECK(at(notice, "/locations/0/physicalLocation/artifactLocation/uri") == "db/a.sql");
    CHECK(at(sarif_run(results, {.require_checked = required}), "/invocations/0/toolExecutionNotifications/0/level") ==
          "warning");
}

TEST_CASE("an excerpt of a long line is clipped around its place, between characters", "[report]") {
    std::mt19937 random(5);
    for (int round = 0; round < 200; ++round) {
        const std::string before = random_text(random, {"a", "ä", "€", "𝄞"}, 150);
        const std::string after = random_text(random, {"b", "ö", "€", "𝄞"}, 150);
        std::string line = before;
        const Results results = results_with(line.append("HERE").append(after), "HERE");
        const Excerpt excerpt = excerpt_of(results, results.findings[0].where);
        const std::size_t ellipsis = std::string_view("…").size();
        REQUIRE(excerpt.marked == "HERE");
        REQUIRE((excerpt.before == before || before.ends_with(excerpt.before.substr(ellipsis))));
        REQUIRE(
            (excerpt.after == after || after.starts_with(excerpt.after.substr(0, excerpt.after.size() - ellipsis))));
        REQUIRE(count_characters(excerpt.before) + count_characters(excerpt.after) <= 110);
    }
}

TEST_CASE("users' text is inert in every format, and whole in JSON", "[report]") {
    std::mt19937 random(6);
    const std::vector<std::string_view> pieces{"\x1B[2J",   "\n", "\r", "::error::", "#",        "##vso[task.complete]",
                                               "##[error]", "\"", "\\", "\xFC",      "\xC2\x9B", " ",
                                               "a"};
    for (int round = 0; round < 100; ++round) {
        const std::string text = random_text(random, pieces, 6);
        Results results = results_with(text + "X", "X", text);
        Finding& finding = results.findings[0];
        finding.object = finding.message = finding.help = text;
        finding.related.push_back({finding.where, text});
        results.not_checked.push_back({{}, text, text, "syntax-error"});
        for (const ReportFormat& format : report_formats()) {
            const std::string report = format.write(results, {.is_verbose = true});
            INFO(report);
            REQUIRE(valid_utf8(report) == report);
            for (const char* active : {"\x1B", "\r", "\xC2\x9B", "##vso[task.complete", "##["})
                REQUIRE_FALSE(contains(report, active));
            for (const std::string_view line : split(report, '\n')) REQUIRE_FALSE(trim(line).starts_with("::error::"));
        }
        REQUIRE(at(nlohmann::json::parse(json_report(results, {})), "/findings/0/message") == valid_utf8(text));
        REQUIRE(sarif_run(results)["results"].size() == 1);
    }
}

TEST_CASE("a SARIF result has its places, its fix and its rule's page", "[report]") {
    Results results = results_with("x\n𝄞 bad", "bad", "my löad#1.sql");
    Finding& finding = results.findings[0];
    finding.message = "[a](b) and {0}";
    finding.related.push_back({{{}, {0, 1}}, "set here"});
    finding.fix = Fix{"quote it", true, {{finding.where.span, "\"BAD\""}}};
    const nlohmann::json run = sarif_run(results);
    const nlohmann::json& result = run["results"][0];
    const std::string region = R"({"endColumn":6,"endLine":2,"startColumn":3,"startLine":2})";

    CHECK(at(run, "/columnKind") == "unicodeCodePoints");
    CHECK(at(result, "/message/text") == "\\[a\\](b) and {{0}}\nhelp: mend it\nsee: [set here](1)");
    CHECK(at(result, "/locations/0/physicalLocation/artifactLocation/uri") == "db/my%20l%C3%B6ad%231.sql");
    CHECK(at(result, "/locations/0/physicalLocation/region") == region);
    CHECK(at(result, "/locations/0/logicalLocations/0/fullyQualifiedName") == "LOAD");
    CHECK(at(result, "/relatedLocations/0/id") == "1");
    CHECK(at(result, "/fixes/0/artifactChanges/0/replacements/0/deletedRegion") == region);
    CHECK(at(result, "/fixes/0/artifactChanges/0/replacements/0/insertedContent/text") == "\"BAD\"");
    CHECK(at(result, "/partialFingerprints") == R"({"loadlint/v1":"00000000000000ff"})");

    const nlohmann::json& rule = run["tool"]["driver"]["rules"][result["ruleIndex"].get<std::size_t>()];
    CHECK(at(rule, "/id") == "syntax-error");
    CHECK(at(rule, "/fullDescription/text").starts_with(at(rule, "/shortDescription/text") + " "));
    CHECK(contains(at(rule, "/help/markdown"), "`:\n\n```sql\n"));
}

TEST_CASE("past GitHub's limit, SARIF keeps the most severe results and says so", "[report]") {
    Results results = results_with("x", "x");
    Finding note = results.findings[0];
    note.level = Level::note;
    results.findings.insert(results.findings.begin(), 25'000, note);
    const std::string report = sarif_report(results, {});
    std::size_t count = 0;
    for (std::size_t next = 0; (next = report.find("\"ruleId\"", next + 1)) != std::string::npos;) ++count;
    CHECK(count == 25'000);
    CHECK(report.find(R"("level": "error")", report.rfind("\"ruleId\"")) != std::string::npos);
    CHECK(report.rfind("only the 25000 most severe of 25001 findings") != std::string::npos);
}

}  // namespace loadlint::test
