#include <nlohmann/json.hpp>

#include "report/report.h"
#include "support/catch.h"
#include "support/samples.h"
#include "support/sandbox.h"

namespace loadlint::test {
namespace {

/// Without the version and the rules' pages, which change for reasons of their own.
std::string without_tool(const std::string& sarif) {
    auto log = nlohmann::ordered_json::parse(sarif);
    log["runs"][0].erase("tool");
    return log.dump(2) + "\n";
}

}  // namespace

TEST_CASE("each core rule fires once in the demo, and no other", "[demo]") {
    const Sandbox sandbox;
    sandbox.copy_from("testdata/demo");
    CHECK(sandbox.reported("findings", "rule") == Lines{"missing-semantic-group", "schedule-shorter-than-run",
                                                        "watermark-timezone-mismatch", "unquoted-reserved-identifier",
                                                        "unbounded-wait-loop"});
    CHECK(sandbox.reported("not_checked", "reason") == Lines{});
}

TEST_CASE("the mended demo is clean, and checked in full", "[demo]") {
    const Sandbox sandbox;
    sandbox.copy_from("testdata/demo-mended");
    CHECK(sandbox.findings() == Lines{});
    CHECK(sandbox.reported("not_checked", "reason") == Lines{});
}

TEST_CASE("the demo gives the stored report in every format", "[demo]") {
    Sandbox sandbox;
    sandbox.copy_from("testdata/demo", "demo");
    sandbox.enter("demo");
    for (const ReportFormat& format : report_formats()) {
        const std::string name(format.name);
        const RunResult result = sandbox.run({"check", "--format", name});
        CHECK(result.status == 1);
        check_snapshot("testdata/demo-reports/" + name + ".out",
                       name == "sarif" ? without_tool(result.out) : result.out);
    }
}

}  // namespace loadlint::test
