#include "engine/config/configuration.h"

#include "source/text.h"
#include "support/catch.h"
#include "support/samples.h"
#include "support/sandbox.h"

namespace loadlint::test {

TEST_CASE("every key of loadlint.toml is read", "[engine]") {
    const Configuration read = parse_configuration(R"(
hana-target = "hana2"
server-time-zone = "Asia/Tokyo"
fail-on = "error"
exclude = ["old/**"]
baseline = "known.json"
require-checked = ["syntax-error"]
[rules]
syntax-error = "note"
unreadable-file = "off"
[time-zones]
"T.A" = "UTC"
T.B = "Europe/Paris"
[slt-columns]
in-process = "Busy"
[[scope]]
path = "prod/**"
space = "FIN"
hana-target = "cloud"
[[schedule]]
object = "A"
every = "30m"
duration = "1h"
delta-retention = "2d"
[[schedule]]
object = "B"
cron = "0 1 * * *"
time-zone = "UTC"
[[ignore]]
rule = "syntax-error"
object = "X*"
path = "x/**"
reason = "generated"
)",
                                                   "loadlint.toml");
    CHECK(read.settings.hana_target == HanaTarget::hana2);
    CHECK(read.fail_on == FailOn::error);
    CHECK(read.exclude == Lines{"old/**"});
    CHECK(read.baseline == "known.json");
    CHECK(read.require_checked == Lines{"syntax-error"});
    CHECK(read.rule_levels.at("syntax-error") == Level::note);
    CHECK_FALSE(read.rule_levels.at("unreadable-file").has_value());
    CHECK(read.settings.time_zones == std::map<std::string, std::string>{{"T.A", "UTC"}, {"T.B", "Europe/Paris"}});
    CHECK(read.settings.column_names.at("in-process") == "Busy");
    const Settings& scoped = read.scopes.at(0).settings;
    CHECK(scoped.space == "FIN");
    CHECK(scoped.hana_target == HanaTarget::cloud);
    CHECK(scoped.server_time_zone == "Asia/Tokyo");
    CHECK(read.schedules.at(0).every == Duration(1800));
    CHECK(read.schedules.at(0).duration == Duration(3600));
    CHECK(read.schedules.at(0).delta_retention == Duration(172'800));
    CHECK(read.schedules.at(1).cron == "0 1 * * *");
    CHECK(read.schedules.at(1).time_zone == "UTC");
    const IgnoreEntry& ignore = read.ignores.at(0);
    CHECK(Lines{ignore.rule, ignore.object, ignore.path, ignore.reason} ==
          Lines{"syntax-error", "X*", "x/**", "generated"});
}

TEST_CASE("a mistake in loadlint.toml exits with 2, its line and what was meant", "[engine]") {
    const Sandbox sandbox;
    sandbox.write("a.sql", sample::clean_sql);
    const std::pair<std::string, std::string> mistakes[] = {
        {"fail_on = 'note'", ":1:1: unknown key `fail_on`; did you mean `fail-on`?"},
        {"hana-target = 'Cloud'", "did you mean `cloud`?"},
        {"fail-on = 1", "expected a string"},
        {"fail-on = ", ":1:"},
        {"exclude = 'old'", "takes a list"},
        {"exclude = ['']", "cannot be empty"},
        {"server-time-zone = 'Mars/Base'", "unknown time zone"},
        {"require-checked = ['syntax-eror']", "did you mean `syntax-error`?"},
        {"[rules]\nsyntax-eror = 'off'", ":2:1: unknown rule"},
        {"[rules]\nsyntax-error = 'warn'", "did you mean `warning`?"},
        {"[time-zones]\nCHANGED_AT = 'UTC'", "TABLE.COLUMN"},
        {"[scope]\npath = 'a'", "double brackets"},
        {"[[scope]]\nspace = 'A'", "`path` is missing"},
        {"[[schedule]]\nobject = 'A'\nevery = '30'", ":3:9: `every` takes a duration"},
        {"[[schedule]]\nobject = 'A'\nevery = '1h'\ncron = '0 * * * *'", "not both"},
        {"[[schedule]]\nobject = 'A'\ntimezone = 'UTC'", "did you mean `time-zone`?"},
        {"[[ignore]]\nrule = 'syntax-error'", "`object` or `path` is missing"},
    };
    for (const auto& [text, message] : mistakes) {
        sandbox.write("loadlint.toml", text);
        const RunResult result = sandbox.run({"check"});
        INFO(text << " gave " << result.err);
        CHECK(result.status == 2);
        CHECK(result.err.starts_with("loadlint: loadlint.toml:"));
        CHECK(contains(result.err, message));
    }
}

TEST_CASE("the configuration sets levels and the gate, and options override it", "[engine]") {
    const Sandbox sandbox;
    sandbox.write("a.sql", sample::faulty_sql);
    sandbox.write("loadlint.toml",
                  "\xEF\xBB\xBF# f\xFCr alle\r\nfail-on = 'error'\r\n[rules]\r\n" + sample::reserved + " = 'warning'");
    sandbox.write("ci/off.toml", "[rules]\n" + sample::reserved + " = 'off'");
    CHECK(sandbox.reported("findings", "level") == Lines{"warning"});
    CHECK(sandbox.run({"check"}).status == 0);
    CHECK(sandbox.run({"check", "--fail-on", "warning"}).status == 1);
    CHECK(sandbox.findings({"--config", "ci/off.toml"}).empty());
    CHECK(sandbox.reported("findings", "level", {"--config", "ci/off.toml", "--select", sample::reserved}) ==
          Lines{"error"});
}

TEST_CASE("a scope has its own target, and --hana-target overrides all", "[engine]") {
    const Sandbox sandbox;
    sandbox.write("loadlint.toml", "hana-target = 'hana2'\n[[scope]]\npath = 'new/**'\nhana-target = 'cloud'");
    sandbox.write("old/a.sql", sample::cloud_faulty_sql);
    sandbox.write("new/a.sql", sample::cloud_faulty_sql);
    CHECK(sandbox.reported("findings", "path") == Lines{"new/a.sql"});
    CHECK(sandbox.reported("findings", "level", {"--hana-target", "cloud"}) == Lines{"error", "error"});
    CHECK(sandbox.findings({"--hana-target", "hana2"}).empty());
}

TEST_CASE("a missing export fails the gate only under require-checked", "[engine]") {
    const Sandbox sandbox;
    sandbox.write("schedules.csv", sample::hourly_schedule);
    CHECK(sandbox.run({"check", "--fail-on", "note"}).status == 0);
    sandbox.write("loadlint.toml", "require-checked = ['" + sample::overrun + "']");
    const RunResult result = sandbox.run({"check"});
    CHECK(result.status == 1);
    CHECK(contains(result.out, "not checked[" + sample::overrun + "]: TC_LEDGER"));
}

TEST_CASE("a configured schedule is checked on its own, at its line", "[engine]") {
    const Sandbox sandbox;
    sandbox.write("loadlint.toml", "[[schedule]]\nobject = 'A'\nevery = '30m'\nduration = '45m'");
    CHECK(sandbox.findings() == Lines{"loadlint.toml:3:1 " + sample::overrun});
    sandbox.write("loadlint.toml", "[[schedule]]\nobject = 'A'\nevery = '1h'\nduration = '45m'");
    CHECK(sandbox.run({"check"}).status == 0);
}

}  // namespace loadlint::test
