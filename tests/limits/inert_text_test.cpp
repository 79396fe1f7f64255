#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "report/report.h"
#include "source/text.h"
#include "support/catch.h"
#include "support/samples.h"
#include "support/sandbox.h"

namespace loadlint::test {
namespace {

const std::string hostile_name = "::error::x\"'<script>x]]>&\n::error::x\r##vso[x.y]##[x]\x1B[2J%0A\\";

/// A scheduled chain that runs itself and a missing chain, so that the name stands in messages, gaps and pictures.
void write_project_named(const std::string& name, const Sandbox& sandbox) {
    const auto task = [](int id, const std::string& callee) {
        return fmt::format(R"({{"id": {}, "type": "TASK", "taskIdentifier":
            {{"applicationId": "TASK_CHAINS", "activity": "RUN_CHAIN", "objectId": {}}}}})",
                           id, nlohmann::json(callee).dump());
    };
#ifdef _WIN32  // Windows forbids most of those characters in a file's name.
    const std::string stem = "##vso[x.y]##[x]'script&%0A";
#else
    const std::string& stem = name;
#endif
    sandbox.write(stem + ".json",
                  fmt::format(R"({{"taskchains": {{{}: {{"nodes": [{{"id": 0, "type": "START"}}, {}, {}],
        "links": [{{"startNode": {{"nodeId": 0}}, "endNode": {{"nodeId": 1}}}}]}}}}}})",
                              nlohmann::json(name).dump(), task(1, name), task(2, name + "2")));
    std::string quoted;
    for (const char c : name) quoted.append(c == '"' ? 2 : 1, c);
    sandbox.write(stem + ".sql",
                  fmt::format("CREATE PROCEDURE \"{0}\" AS BEGIN\n"
                              "INSERT INTO \"{0}T\" SELECT A AS GROUP FROM \"{0}S\" WHERE A = NULL; END;\n",
                              quoted));
    sandbox.write("schedules.csv", fmt::format("SPACE_ID,OBJECT_ID,APPLICATION_ID,ACTIVITY,CRON,FREQUENCY,TZ_NAME\n"
                                               "FIN,\"{}\",TASK_CHAINS,RUN_CHAIN,0 * * * *,,UTC\n",
                                               quoted));
}

void check_inert_in_logs(std::string_view format, const std::string& output) {
    INFO(format << '\n' << output);
    CHECK(contains(output, "script"));
    for (const char* active : {"\x1B", "\r", "##vso[x", "##[x"}) CHECK_FALSE(contains(output, active));
    for (const std::string_view line : split(output, '\n')) CHECK_FALSE(trim(line).starts_with("::error::"));
}

}  // namespace

TEST_CASE("names and paths stay text in every report", "[limits]") {
    const Sandbox sandbox;
    write_project_named(hostile_name, sandbox);
    for (const ReportFormat& format : report_formats()) {
        const RunResult result = sandbox.run({"check", "--verbose", "--format", std::string(format.name)});
        REQUIRE(result.status == 1);
        check_inert_in_logs(format.name, result.out);
        if (is_one_of(format.name, {"json", "sarif", "gitlab"})) CHECK(nlohmann::json::accept(result.out));
        if (is_one_of(format.name, {"html", "junit"})) CHECK_FALSE(contains(result.out, "<script>x"));
        if (format.name == "junit")
            CHECK(pugi::xml_document().load_string(result.out.c_str()).status == pugi::status_ok);
        // In a log command, `%0A` would be a line break.
        for (const std::string_view line : split(result.out, '\n')) {
            if (line.starts_with("::") || line.starts_with("##vso[")) CHECK_FALSE(contains(line, "%0A\\"));
        }
    }
}

TEST_CASE("the JUnit report has no character that XML forbids", "[limits]") {
    const std::string forbidden = GENERATE(as<std::string>{}, "\xEF\xBF\xBE", "\xEF\xBF\xBF");
    const Sandbox sandbox;
    sandbox.write("p.sql", "CREATE PROCEDURE \"P" + forbidden + "\" AS BEGIN WHILE 1=1 DO END WHILE; END;");
    const RunResult result = sandbox.run({"check", "--format", "junit"});
    CHECK(contains(result.out, "has a loop that cannot end"));
    CHECK_FALSE(contains(result.out, forbidden));
}

TEST_CASE("names stay text in every graph", "[limits]") {
    const std::string format = GENERATE("mermaid", "dot");
    const bool is_lineage = GENERATE(false, true);
    const Sandbox sandbox;
    write_project_named(hostile_name, sandbox);
    Lines arguments{"graph", "--format", format};
    if (!is_lineage) arguments.push_back(hostile_name);
    const RunResult result = sandbox.run(arguments);
    REQUIRE(result.status == 0);
    check_inert_in_logs(format, result.out);
    CHECK_FALSE(contains(result.out, "x\"'"));
    if (format == "mermaid") CHECK_FALSE(contains(result.out, "<script>"));
}

}  // namespace loadlint::test
