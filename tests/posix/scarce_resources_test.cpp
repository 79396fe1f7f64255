#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

#include "source/text.h"
#include "support/catch.h"
#include "support/samples.h"
#include "support/sandbox.h"

namespace loadlint::test {
namespace {

namespace fs = std::filesystem;

RunResult run_within(decltype(RLIMIT_AS) resource, rlim_t most, const Sandbox& sandbox, const Lines& arguments) {
    rlimit before{};
    getrlimit(resource, &before);
    const rlimit lowered{most, before.rlim_max};
    setrlimit(resource, &lowered);
    RunResult result = sandbox.run(arguments);
    setrlimit(resource, &before);
    return result;
}

std::ptrdiff_t files_in(const Sandbox& sandbox) {
    return std::distance(fs::directory_iterator(sandbox.root()), {});
}

}  // namespace

TEST_CASE("a full disk leaves the old file whole and no draft; with room, permissions are kept", "[limits]") {
    const auto [written, option] = GENERATE(table<std::string, std::string>(
        {{"a.sql", "--fix"}, {"old.log", "--output=old.log"}, {"base.json", "--write-baseline=base.json"}}));
    const Sandbox sandbox;
    sandbox.write("a.sql", sample::clean_sql);
    REQUIRE(sandbox.run({"check", "--write-baseline", "base.json"}).status == 0);
    sandbox.write("old.log", "an earlier report");
    sandbox.write("a.sql", "SELECT A AS GROUP\r\nFROM T;\r\n");
    const std::string old = sandbox.read(written);
    const fs::perms permissions = fs::perms::owner_all | fs::perms::group_read;
    fs::permissions(sandbox.root() / written, permissions);

    const RunResult full = run_within(RLIMIT_FSIZE, 10, sandbox, {"check", option});
    CHECK(full.status == 2);
    CHECK(contains(full.err, "cannot write " + written));
    CHECK(sandbox.read(written) == old);
    CHECK(files_in(sandbox) == 3);

    CHECK(sandbox.run({"check", option}).status != 2);
    CHECK(sandbox.read(written) != old);
    CHECK(sandbox.read("a.sql").ends_with("\r\nFROM T;\r\n"));
    CHECK(fs::status(sandbox.root() / written).permissions() == permissions);
}

// The allocators of the sanitizers end the program when memory runs out.
#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
TEST_CASE("running out of memory on one file does not end the run", "[limits]") {
    const Sandbox sandbox;
    sandbox.write("a.sql", "");
    fs::resize_file(sandbox.root() / "a.sql", 250'000'000);
    sandbox.write("b.sql", sample::faulty_sql);
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const rlim_t most = pages * static_cast<rlim_t>(getpagesize()) + 50'000'000;
    const RunResult result = run_within(RLIMIT_AS, most, sandbox, {"check", "--jobs", "1", "--format", "concise"});
    CHECK(result.status == 1);
    CHECK(contains(result.out, "a.sql cannot be read: there is not enough memory"));
    CHECK(contains(result.out, "b.sql:1:13"));
}
#endif

}  // namespace loadlint::test
