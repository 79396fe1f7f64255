#include "source/text.h"
#include "support/catch.h"
#include "support/samples.h"
#include "support/sandbox.h"

namespace loadlint::test {

TEST_CASE("init surveys the tree and writes a configuration that works", "[adoption]") {
    const Sandbox sandbox;
    const std::string broken = "SELECT FROM WHERE;";
    sandbox.write("dev/a.sql", sample::faulty_sql);
    sandbox.write("prod/a.sql", sample::clean_sql);
    sandbox.write("prod/schedules.csv", sample::hourly_schedule);
    sandbox.write("shop [eu]/orders.sql", "CREATE TABLE o (id INT AUTO_INCREMENT);" + broken);
    sandbox.write("tools/postgres/v1/a.sql", broken);
    sandbox.write("typo/a.sql", broken);
    for (const std::string name : {"a", "b", "c"}) sandbox.write("drafts/" + name + ".sql", broken);

    const RunResult result = sandbox.run({"init"});
    CHECK(result.status == 0);
    check_snapshot("testdata/init/survey.out", result.out);
    check_snapshot("testdata/init/configuration.out", sandbox.read("loadlint.toml"));
    CHECK(sandbox.reported("files", "path") == Lines{"dev/a.sql", "drafts/a.sql", "drafts/b.sql", "drafts/c.sql",
                                                     "prod/a.sql", "prod/schedules.csv", "typo/a.sql"});
}

TEST_CASE("init never overwrites, and takes its folder for the root", "[adoption]") {
    const Sandbox sandbox;
    const std::string mine = "baseline = 'not-yet-written.json'\nexclude = ['team']";
    sandbox.write("loadlint.toml", mine);
    sandbox.write("team/a.sql", sample::clean_sql);
    CHECK(contains(sandbox.run({"init"}).out, "loadlint.toml exists and was left as it is"));
    CHECK(sandbox.read("loadlint.toml") == mine);
    const std::string said = sandbox.run({"init", "team"}).out;
    CHECK(said.starts_with("Files found:\n  - HANA: sql (1)\n\n"));
    CHECK(said.ends_with("\nWrote team/loadlint.toml.\n"));
    CHECK(sandbox.run({"init", "team/a.sql"}).status == 2);
    CHECK(sandbox.run({"init", "missing"}).status == 2);
}

}  // namespace loadlint::test
