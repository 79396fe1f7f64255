#include <filesystem>
#include <string>

#include "source/text.h"
#include "support/catch.h"
#include "support/samples.h"
#include "support/sandbox.h"

namespace loadlint::test {
namespace {

std::string page_of(const Sandbox& sandbox, Lines arguments = {}) {
    arguments.insert(arguments.begin(), {"check", "--format", "html"});
    return sandbox.run(arguments).out;
}

}  // namespace

TEST_CASE("the page's verdict is the gate's", "[html]") {
    Sandbox sandbox;
    sandbox.copy_from("testdata/demo-mended", "shop");
    sandbox.enter("shop");
    CHECK(contains(page_of(sandbox), "<h1>Passed: shop</h1>"));

    std::filesystem::remove(sandbox.root() / "shop/datasphere/task_logs.csv");
    const std::string page = page_of(sandbox);
    CHECK(contains(page, "<h1>Failed: shop</h1>"));
    CHECK(contains(page, "schedule-shorter-than-run <a href=\"#not-checked\">could not check everything"));
    CHECK(contains(page_of(sandbox, {"--fail-on", "never"}), "<h1>Not gated: shop</h1>"));
}

TEST_CASE("each project has its own verdict, and its pictures lead to its own findings", "[html]") {
    const Sandbox sandbox;
    for (const std::string project : {"lenient", "strict"}) {
        sandbox.write(project + "/loadlint.toml", project == "lenient" ? "fail-on = \"error\"\n" : "");
        sandbox.write(project + "/schedules.csv", sample::hourly_schedule);
        sandbox.write(project + "/logs.csv", sample::long_runs);
    }
    const std::string page = page_of(sandbox, {"lenient", "strict"});
    CHECK(contains(page, "<h1>Failed: strict</h1>"));
    CHECK(contains(page, "<h3>Passed: lenient</h3>"));
    const Lines fingerprints = sandbox.reported("findings", "fingerprint", {"lenient", "strict"});
    REQUIRE(fingerprints.size() == 2);
    for (const std::string& fingerprint : fingerprints) CHECK(contains(page, "#finding-" + fingerprint + "\"><svg"));
}

TEST_CASE("a schedule's card states the overrun, and takes the colour of its finding", "[html]") {
    const Sandbox sandbox;
    sandbox.write("loadlint.toml", "");
    sandbox.write("schedules.csv", sample::hourly_schedule);
    sandbox.write("logs.csv", sample::long_runs);
    CHECK(contains(page_of(sandbox), R"(class="card warning" id="schedule-1")"));

    REQUIRE(sandbox.run({"check", "--write-baseline", "accepted.json"}).status == 0);
    sandbox.write("loadlint.toml", "baseline = \"accepted.json\"\n");
    const std::string page = page_of(sandbox);
    CHECK(contains(page, R"(class="card " id="schedule-1")"));
    CHECK(contains(page, "3 of 3 runs took longer"));
    CHECK(contains(page, "30 min too long"));
    CHECK(contains(page, "schedule-shorter-than-run is in the baseline"));
}

TEST_CASE("a collision marks both schedules", "[html]") {
    const Sandbox sandbox;
    sandbox.copy_from("testdata/demo-mended");
    sandbox.write("datasphere/schedules.csv",
                  "SPACE_ID,OBJECT_ID,APPLICATION_ID,ACTIVITY,CRON,FREQUENCY,TZ_NAME\n"
                  "LOGISTICS,TC_DELIVERIES,TASK_CHAINS,RUN_CHAIN,0 3 * * *,,UTC\n"
                  "LOGISTICS,RF_DELIVERIES,REPLICATION_FLOWS,EXECUTE,0 3 * * *,,UTC\n");
    REQUIRE(sandbox.reported("findings", "rule") == Lines{"schedule-collision"});
    const std::string page = page_of(sandbox);
    CHECK(contains(page, R"(class="card warning" id="schedule-1")"));
    CHECK(contains(page, R"(class="card warning" id="schedule-2")"));
}

TEST_CASE("a syntax error's card says what to do, with code as code", "[html]") {
    const Sandbox sandbox;
    sandbox.write("a.sql", "SELECT A FROM T WHERE;\n");
    const std::string page = page_of(sandbox);
    CHECK(contains(page, "found <code>;</code>"));
    CHECK(contains(page, "add it to <code>exclude</code>"));
}

TEST_CASE("a gap names every flow that a chain lacks", "[html]") {
    const Sandbox sandbox;
    sandbox.copy_from("testdata/html-report");
    for (const std::string& reason : sandbox.reported("not_checked", "reason")) CHECK(reason.ends_with("export them"));
    for (const char* format : {"text", "html"}) {
        CHECK(
            contains(sandbox.run({"check", "--verbose", "--format", format}).out,
                     "TF_CLEAN_UP, TF_HEADERS, TF_ITEMS, TF_PRICES, TF_PUBLISH and TF_TOTALS are not in the project"));
    }
}

}  // namespace loadlint::test
