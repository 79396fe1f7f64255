#include <fmt/format.h>

#include <random>

#include "report/report.h"
#include "source/text.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace loadlint::test {
namespace {

using Lines = std::vector<std::string>;

const std::string pragma = "#__AW_Repository_Version '14.2.9.0000';\n";
const std::string endless_function =
    "CREATE FUNCTION FN_Poll($Path VARCHAR(9) IN) RETURNS INT BEGIN\n"
    "WHILE ((file_exists($Path) = 0) ) sleep(1000);RETURN 1;END\n";

std::string xml_export(std::string_view objects) {
    return fmt::format("<DataIntegratorExport>{}</DataIntegratorExport>", objects);
}

std::string xml_job(std::string_view steps) {
    return xml_export(fmt::format("<DIJob name=\"Job_A\"><DISteps>\n{}\n</DISteps></DIJob>", steps));
}

}  // namespace

TEST_CASE("no report format shows a password", "[dataservices]") {
    const std::string datastore =
        "<DIDatabaseDatastore name=\"DS\"><DIAttributes><DIAttribute name=\"ds_configurations\"><DSConfigurations>"
        "<DSConfiguration><cdc_ra_password>+04Hush</cdc_ra_password><password>+04Hush</password></DSConfiguration>"
        "</DSConfigurations></DIAttribute></DIAttributes></DIDatabaseDatastore>";
    const Sandbox sandbox;
    sandbox.write("whole.xml", xml_export(datastore));
    sandbox.write("cut.xml", xml_export(datastore).substr(0, xml_export(datastore).find("</password>")));
    sandbox.write("store.atl", pragma + "CREATE DATABASE DATASTORE DS_B SET(\"password\" = '+04Hush');");
    sandbox.write("user.sql", "CREATE USER A PASSWORD Hush1; SELECT FROM; ALTER USER A PASSWORD \"Hush2\";");
    REQUIRE(sandbox.findings().size() == 4);
    for (const ReportFormat& format : report_formats()) {
        for (const char* rules : {"password-in-export", "syntax-error,unreadable-file"}) {
            const RunResult result =
                sandbox.run({"check", "--verbose", "--select", rules, "--format", std::string(format.name)});
            INFO(format.name << " with " << rules);
            CHECK(result.status == 1);
            CHECK_FALSE(contains(result.out + result.err, "Hush"));
        }
    }
}

TEST_CASE("an expression's tree counts, and its text where the tree has an unknown node", "[dataservices]") {
    const auto found = [](std::string_view text, std::string_view timeout) {
        const Sandbox sandbox;
        sandbox.write("a.xml",
                      xml_job(fmt::format(
                          R"(<DIFunctionCallStep><DIExpression expr="{}">)"
                          R"(<FUNCTION_CALL name="Wait_For_File" type="DI"><CONSTANT value="a" datatype="VARCHAR"/>)"
                          "{}</FUNCTION_CALL></DIExpression></DIFunctionCallStep>",
                          text, timeout)));
        return sandbox.findings({"--select", "unbounded-wait-loop"}).size();
    };
    CHECK(found("print(1)", R"(<CONSTANT value="-1" datatype="INT"/>)") == 1);
    CHECK(found("wait_for_file('a', -1)", R"(<CONSTANT value="9" datatype="INT"/>)") == 0);
    CHECK(found("wait_for_file('a', -1)", "<NEW_NODE/>") == 1);
}

TEST_CASE("an unknown step is not checked", "[dataservices]") {
    const Sandbox sandbox;
    sandbox.write("a.xml", xml_job("<DINewStep/>"));
    CHECK(sandbox.findings().empty());
    CHECK(sandbox.reported("not_checked", "reason", {"--select", "wait-for-file-misuse"}) ==
          Lines{"it has a step `DINewStep`, which loadlint cannot read"});
}

TEST_CASE("a broken ATL object does not hide the others", "[dataservices]") {
    const Lines selection{"--select", "unbounded-wait-loop,syntax-error"};
    const Sandbox sandbox;
    sandbox.write("a.atl", pragma + "CREATE FUNCTION FN_Open() RETURNS INT BEGIN print('a);END\n" + endless_function);
    CHECK(sandbox.reported("findings", "object", selection) == Lines{"FN_Open", "FN_Poll"});

    sandbox.write("a.atl", pragma + "CREATE PLAN WF_New::'0a'() BEGIN NEW STEP; END\n" + endless_function);
    CHECK(sandbox.findings(selection) == Lines{"a.atl:4:1 unbounded-wait-loop"});
    CHECK(sandbox.reported("not_checked", "object", selection) == Lines{"WF_New"});
}

TEST_CASE("an ATL job names its steps", "[dataservices]") {
    const Sandbox sandbox;
    sandbox.write(
        "a.atl",
        pragma +
            "CREATE SESSION Job_A::'0a'() BEGIN CALL PLAN wf_b::'0b'(); END SET (\"job_type\" = 'batch')\n"
            "CREATE PLAN WF_B::'0b'() BEGIN TRY BEGIN\n"
            " ALGUICOMMENT (\"ui_display_name\" = 'SC_Wait', \"ui_script_text\" = 'x(\\'\nCREATE TABLE T\\');')\n"
            "BEGIN_SCRIPT wait_for_file('a', 5000, 100); END\n"
            "END CATCH (210101) BEGIN raise_exception_ext('no', 2); END END\n");
    const Lines messages = sandbox.reported("findings", "message", {"--select", "wait-for-file-misuse,syntax-error"});
    REQUIRE(messages.size() == 1);
    CHECK(messages[0].starts_with("Job_A > WF_B > SC_Wait ignores"));
}

TEST_CASE("a new job leaves the fingerprints of a work flow as they are", "[dataservices]") {
    const Sandbox sandbox;
    const auto job = [](const std::string& name) {
        return "CREATE SESSION " + name + "::'0a'() BEGIN CALL PLAN WF_Wait::'0b'(); END\n";
    };
    const std::string work_flow =
        "CREATE PLAN WF_Wait::'0b'() BEGIN BEGIN_SCRIPT wait_for_file('a', -1, 100); END END\n";
    const auto reported = [&](const std::string& field) {
        return sandbox.reported("findings", field, {"--select", "unbounded-wait-loop"});
    };
    sandbox.write("a.atl", pragma + work_flow + job("Job_Weekly"));
    const Lines before = reported("fingerprint");
    sandbox.write("a.atl", pragma + work_flow + job("Job_Weekly") + job("Job_Daily"));
    CHECK(reported("object") == Lines{"WF_Wait"});
    CHECK(reported("fingerprint") == before);
}

TEST_CASE("Eclipse's ATL is skipped", "[dataservices]") {
    const Sandbox sandbox;
    sandbox.write("ours.atl", pragma + endless_function);
    sandbox.write("theirs.atl", "module A2B;\ncreate OUT : B from IN : A;\n");
    CHECK(sandbox.reported("files", "path") == Lines{"ours.atl"});
}

TEST_CASE("ATL may have any line ends, and an empty export is reported", "[dataservices]") {
    std::string text = pragma + endless_function;
    std::ranges::replace(text, '\n', '\r');
    const Sandbox sandbox;
    sandbox.write("a.atl", text);
    sandbox.write("b.atl", "");
    CHECK(sandbox.reported("findings", "rule") == Lines{"unbounded-wait-loop", "unreadable-file"});
}

TEST_CASE("a long ring of work flows ends", "[dataservices]") {
    constexpr int count = 2000;
    std::string text = pragma + "CREATE SESSION Job_A() BEGIN CALL PLAN WF_0(); END\n" +
                       "CREATE DATAFLOW DF_A() BEGIN LOAD TABLE DS.O.T SET(\"loader_load_choice\" = 'append'); END\n";
    for (int index = 0; index < count; ++index) {
        text += fmt::format("CREATE PLAN WF_{}() BEGIN CALL PLAN WF_{}(); CALL DATAFLOW DF_A(); END\n", index,
                            (index + 1) % count);
    }
    const Sandbox sandbox;
    sandbox.write("a.atl", text);
    const Lines messages = sandbox.reported("findings", "message");
    REQUIRE(messages.size() == 1);
    CHECK(messages[0].starts_with("Job_A > ... > "));
}

TEST_CASE("damage anywhere in an export never stops the run", "[dataservices]") {
    const Sandbox sandbox;
    sandbox.copy_from("testdata/rules/duplicate-rows-on-rerun/atl-job");
    sandbox.copy_from("testdata/rules/duplicate-rows-on-rerun/quiet-earlier-steps");
    std::mt19937 random(5);
    for (const std::string name : {"trips.atl", "trips.xml"}) {
        const std::string whole = sandbox.read(name);
        for (int round = 0; round < 100; ++round) {
            const std::size_t at = 150 + random() % (whole.size() - 150);
            sandbox.write(fmt::format("{}/{}", round, name), std::string(whole).erase(at, 1 + random() % 30));
        }
    }
    CHECK(sandbox.reported("files", "path").size() == 202);
}

}  // namespace loadlint::test
