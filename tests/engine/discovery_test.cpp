#include "source/encoding.h"
#include "source/input_limits.h"
#include "source/text.h"
#include "support/catch.h"
#include "support/samples.h"
#include "support/sandbox.h"

namespace loadlint::test {
namespace {

void write_clean_files(const Sandbox& sandbox, const Lines& paths) {
    for (const std::string& path : paths) sandbox.write(path, sample::clean_sql);
}

Lines checked_files(const Sandbox& sandbox, const Lines& arguments = {}) {
    return sandbox.reported("files", "path", arguments);
}

}  // namespace

TEST_CASE("a walk honours .gitignore files, also above the project", "[engine]") {
    Sandbox sandbox;
    sandbox.write(".git/HEAD", "");
    sandbox.write(".gitignore", "\xEF\xBB\xBFgen/\r\n# a comment\r\n*.tmp.sql\r\n!keep.tmp.sql\r\n/p/top.sql\r\n");
    sandbox.write("p/loadlint.toml", "");
    sandbox.write("p/sub/.gitignore", "/own.sql\n");
    write_clean_files(sandbox, {"p/gen/a.sql", "p/a.tmp.sql", "p/keep.tmp.sql", "p/top.sql", "p/sub/top.sql",
                                "p/sub/own.sql", "p/own.sql", "p/node_modules/a.sql"});
    sandbox.enter("p");
    CHECK(checked_files(sandbox) == Lines{"keep.tmp.sql", "own.sql", "sub/top.sql"});
    CHECK(checked_files(sandbox, {"gen", "top.sql"}) == Lines{"gen/a.sql", "top.sql"});
}

TEST_CASE("`exclude` holds for named files too", "[engine]") {
    const Sandbox sandbox;
    sandbox.write("loadlint.toml", "exclude = ['old/**', '*.bak.sql', 'pg/']");
    write_clean_files(sandbox, {"old/a.sql", "db/old/a.sql", "db/a.bak.sql", "db/pg/a.sql"});
    CHECK(checked_files(sandbox) == Lines{"db/old/a.sql"});
    CHECK(checked_files(sandbox, {"old/a.sql"}).empty());
    CHECK(sandbox.run({"check", "old"}).status == 2);
}

TEST_CASE("the patterns of --config count from its folder when there is no project", "[engine]") {
    const Sandbox sandbox;
    sandbox.write("own.toml", "exclude = ['db/old/**']");
    write_clean_files(sandbox, {"db/old/a.sql", "db/b.sql"});
    CHECK(checked_files(sandbox, {"db", "--config", "own.toml"}) == Lines{"db/b.sql"});
}

#ifndef _WIN32  // MinGW cannot make links.
TEST_CASE("links to files are read, and links to folders are not followed", "[engine]") {
    const Sandbox sandbox;
    write_clean_files(sandbox, {"p/a.sql", "other/b.sql"});
    std::filesystem::create_directory_symlink("../other", sandbox.root() / "p/folder");
    std::filesystem::create_symlink("../other/b.sql", sandbox.root() / "p/file.sql");
    std::filesystem::create_symlink("nowhere", sandbox.root() / "p/dangling.sql");
    CHECK(checked_files(sandbox, {"p"}) == Lines{"p/a.sql", "p/file.sql"});
}
#endif

TEST_CASE("a named file is judged with its project, if it has one", "[engine]") {
    const Sandbox sandbox;
    sandbox.write("plan/schedules.csv", sample::hourly_schedule);
    sandbox.write("runs/logs.csv", sample::long_runs);
    sandbox.write("faulty.sql", sample::faulty_sql);
    sandbox.write("clean.sql", sample::clean_sql);
    CHECK(sandbox.findings({"plan/schedules.csv"}).empty());

    sandbox.write(GENERATE(".git/HEAD", ".git", "loadlint.toml"), "");
    for (const char* path : {"plan/schedules.csv", "runs/logs.csv", "runs"}) {
        CHECK(sandbox.reported("findings", "path", {path}) == Lines{"plan/schedules.csv"});
    }
    CHECK(sandbox.findings({"clean.sql"}).empty());
    CHECK(checked_files(sandbox, {"clean.sql", "./clean.sql"}) == Lines{"clean.sql"});
}

TEST_CASE("the nearest loadlint.toml holds, whatever foreign files are named as well", "[engine]") {
    const Sandbox sandbox;
    sandbox.write("loadlint.toml", "hana-target = 'cloud'");
    sandbox.write("README.md", "");
    sandbox.write("old/loadlint.toml", "hana-target = 'hana2'");
    sandbox.write("old/db/a.sql", sample::cloud_faulty_sql);
    CHECK(sandbox.findings({"--config", "loadlint.toml"}).size() == 1);
    CHECK(sandbox.findings().empty());
    CHECK(sandbox.findings({"old/db/a.sql"}).empty());
    CHECK(sandbox.findings({"old/db/a.sql", "README.md"}).empty());
}

TEST_CASE("paths count from the working folder, and in SARIF from the repository", "[engine]") {
    Sandbox sandbox;
    sandbox.write(".git/HEAD", "");
    sandbox.write("p/loadlint.toml", "");
    write_clean_files(sandbox, {"p/here/a.sql"});
    sandbox.write("p/my db/b.sql", sample::faulty_sql);
    sandbox.enter("p/here");
    CHECK(checked_files(sandbox, {".."}) == Lines{"a.sql", "../my db/b.sql"});
    CHECK(checked_files(sandbox, {(sandbox.root() / "p/here/").string()}) == Lines{"a.sql"});
    CHECK(contains(sandbox.run({"check", "..", "--format", "sarif"}).out, R"("uri": "p/my%20db/b.sql")"));
}

TEST_CASE("a file that cannot be decoded or is too large is reported only if it is ours", "[engine]") {
    const Sandbox sandbox;
    const Encoding utf16{"UTF-16LE", "\xFF\xFE"};
    sandbox.write("cut.csv", encode_text(sample::hourly_schedule, utf16) + "x");
    sandbox.write("notes.txt", encode_text("some notes", utf16) + "x");
    sandbox.write("pom.xml", "<?xml version='1.0' encoding='none-such'?><project/>");
    sandbox.write("sales.csv", "DAY,AMOUNT\n");
    sandbox.write("dump.sql", "");
    for (const char* path : {"sales.csv", "dump.sql"})
        std::filesystem::resize_file(sandbox.root() / path, limits::file_bytes + 1);
    CHECK(sandbox.findings() == Lines{"cut.csv:1:1 unreadable-file", "dump.sql:1:1 unreadable-file"});
}

}  // namespace loadlint::test
