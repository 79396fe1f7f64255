#include "checks/registry.h"
#include "report/report.h"
#include "source/text.h"
#include "support/catch.h"
#include "support/samples.h"
#include "support/sandbox.h"

namespace loadlint::test {

TEST_CASE("the exit status follows --fail-on in every format", "[cli]") {
    const Sandbox sandbox;
    sandbox.write("clean.sql", sample::clean_sql);
    sandbox.write("note.sql", sample::cloud_faulty_sql);
    sandbox.write("warning/schedules.csv", sample::hourly_schedule);
    sandbox.write("warning/logs.csv", sample::long_runs);
    sandbox.write("error.sql", sample::faulty_sql);
    for (const ReportFormat& format : report_formats()) {
        const auto statuses = [&](const Lines& options) {
            std::string found;
            for (const char* path : {"clean.sql", "note.sql", "warning", "error.sql"}) {
                Lines arguments{"check", path, "--format", std::string(format.name)};
                arguments.insert(arguments.end(), options.begin(), options.end());
                const RunResult result = sandbox.run(arguments);
                CHECK(result.err.empty());
                found += std::to_string(result.status);
            }
            return found;
        };
        CHECK(statuses({}) == "0011");
        CHECK(statuses({"--fail-on", "note"}) == "0111");
        CHECK(statuses({"--fail-on=error"}) == "0001");
        CHECK(statuses({"--fail-on", "note", "--fail-on", "never"}) == "0000");
    }
}

TEST_CASE("a mistake on the command line exits with 2 and says what was meant", "[cli]") {
    const Sandbox sandbox;
    sandbox.write("a.sql", sample::clean_sql);
    sandbox.write("docs/notes.md", "text");
    const std::pair<Lines, std::string> mistakes[] = {
        {{}, "no command given"},
        {{"chek"}, "did you mean `check`?"},
        {{"check", "--fromat", "json"}, "did you mean `--format`?"},
        {{"check", "--format", "serif"}, "did you mean `sarif`?"},
        {{"check", "--format"}, "--format"},
        {{"check", "--fail-on", "warn"}, "did you mean `warning`?"},
        {{"check", "--hana-target", "onprem"}, "use one of hana2, cloud"},
        {{"check", "--select", "syntax_error"}, "did you mean `syntax-error`?"},
        {{"check", "--select", ""}, "unknown rule"},
        {{"check", "--ignore", "syntax-error,unreadable"}, "did you mean `unreadable-file`?"},
        {{"check", "--jobs", "0"}, "--jobs takes a whole number"},
        {{"check", "--jobs", "many"}, "--jobs takes a whole number"},
        {{"check", "missing.sql"}, "cannot read missing.sql"},
        {{"check", "--config", "missing.toml"}, "cannot read missing.toml"},
        {{"check", "docs"}, "nothing to check in docs:"},
        {{"check", "--output", "missing/report.txt"}, "cannot write missing/report.txt"},
        {{"check", "--output", "docs"}, "cannot write docs"},
        {{"check", "--output", "a.sql"}, "would overwrite a.sql"},
        {{"explain"}, "RULE"},
        {{"explain", "sintax-error"}, "did you mean `syntax-error`?"},
        {{"rules", "all"}, "unknown argument `all`"},
    };
    for (const auto& [arguments, message] : mistakes) {
        const RunResult result = sandbox.run(arguments);
        INFO(message << " in " << result.err);
        CHECK(result.status == 2);
        CHECK(result.out.empty());
        CHECK(contains(result.err, message));
    }
    CHECK(sandbox.read("a.sql") == sample::clean_sql);
}

TEST_CASE("named files that are none of ours pass", "[cli]") {
    const Sandbox sandbox;
    sandbox.write("README.md", "text");
    sandbox.write("package.json", "{\"name\": ");
    CHECK(sandbox.run({"check", "README.md", "package.json"}).status == 0);
}

TEST_CASE("a path may look like a command or an option", "[cli]") {
    const Sandbox sandbox;
    sandbox.write("rules/a.sql", sample::clean_sql);
    sandbox.write("-b.sql", sample::clean_sql);
    CHECK(sandbox.reported("files", "path", {"rules"}) == Lines{"rules/a.sql"});
    CHECK(sandbox.reported("files", "path", {"./-b.sql", "--verbose", "rules"}) == Lines{"-b.sql", "rules/a.sql"});
    CHECK(sandbox.reported("files", "path", {"--", "-b.sql"}) == Lines{"-b.sql"});
    CHECK(sandbox.reported("files", "path", {"rules", "--", "-b.sql"}) == Lines{"-b.sql", "rules/a.sql"});
}

TEST_CASE("--select and --ignore choose the rules", "[cli]") {
    const Sandbox sandbox;
    sandbox.write("a.sql", sample::faulty_sql);
    sandbox.write("b.json", R"({"taskchains": {"TC)");
    const auto rules = [&](const Lines& arguments) { return sandbox.reported("findings", "rule", arguments); };
    const Lines both{sample::reserved, "unreadable-file"};
    CHECK(rules({}) == both);
    CHECK(rules({"--select", sample::reserved, "."}) == Lines{sample::reserved});
    CHECK(rules({"--select", sample::reserved + ", unreadable-file"}) == both);
    CHECK(rules({"--select", sample::reserved, "--select", "unreadable-file"}) == both);
    CHECK(rules({"--ignore", sample::reserved}) == Lines{"unreadable-file"});
    CHECK(rules({"--ignore", sample::reserved, "--select", sample::reserved}).empty());
    CHECK(sandbox.reported("not_checked", "path", {"--ignore", "unreadable-file"}) == Lines{"b.json"});
}

TEST_CASE("--output takes the report off standard output", "[cli]") {
    const Sandbox sandbox;
    sandbox.write("a.sql", sample::faulty_sql);
    sandbox.write("report.json", "an older report");
    const std::string report = sandbox.run({"check", "--format", "json"}).out;
    for (int run = 0; run < 2; ++run) {
        const RunResult result = sandbox.run({"check", "--format", "json", "--output", "report.json"});
        CHECK(result.status == 1);
        CHECK(result.out.empty());
        CHECK(sandbox.read("report.json") == report);
    }
    CHECK(sandbox.run({"check", "--format", "json", "--output", "-"}).out == report);
}

TEST_CASE("colour is for terminals, unless it is asked for", "[cli]") {
    const Sandbox sandbox;
    sandbox.write("a.sql", sample::faulty_sql);
    CHECK_FALSE(contains(sandbox.run({"check"}).out, "\x1B["));
    CHECK(contains(sandbox.run({"check", "--color", "always"}).out, "\x1B["));
}

TEST_CASE("--help and --version answer on standard output", "[cli]") {
    const Sandbox sandbox;
    CHECK(contains(sandbox.run({"--help"}).out, "explain"));
    CHECK(contains(sandbox.run({"check", "--help"}).out, "--fail-on"));
    CHECK(sandbox.run({"--version"}).out == "loadlint " LOADLINT_VERSION "\n");
}

TEST_CASE("`rules` lists each rule below its topic, and `explain` prints its page as plain text", "[cli]") {
    const Sandbox sandbox;
    const std::string list = "\n" + sandbox.run({"rules"}).out;
    for (const RuleEntry& entry : all_rules()) {
        const std::string name(entry.name);
        INFO(name);
        const std::size_t topic = list.find("\n" + std::string(entry.topic) + "\n");
        REQUIRE(topic != std::string::npos);
        CHECK(contains(list.substr(topic, list.find("\n\n", topic) - topic), "\n  " + name + " "));

        const std::string page = sandbox.run({"explain", name}).out;
        CHECK(page.starts_with(name + " (" + std::string(name_of(entry.rule->level))));
        CHECK(contains(page, "\nBad\n---\n"));
        CHECK(contains(page, "\n" + std::string(entry.examples("Bad").at(0).file) + ":\n\n    "));
        CHECK_FALSE(contains(page, "```"));
    }
}

}  // namespace loadlint::test
