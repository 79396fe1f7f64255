#include <fstream>
#include <random>
#include <thread>

#include "engine/cache/result_cache.h"
#include "source/files.h"
#include "source/text.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace loadlint::test {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> files_under(const fs::path& folder) {
    std::vector<fs::path> files;
    for (const auto& item : fs::recursive_directory_iterator(folder)) {
        if (item.is_regular_file()) files.push_back(item.path());
    }
    std::ranges::sort(files);
    return files;
}

void check_same_as_uncached(const Sandbox& sandbox) {
    const RunResult cached = sandbox.run({"check", "--format", "json"});
    const RunResult fresh = sandbox.run({"check", "--format", "json", "--no-cache"});
    CHECK(cached.out == fresh.out);
    CHECK(cached.err == fresh.err);
}

}  // namespace

TEST_CASE("the cache changes no result across edits, renames and deletions", "[cache]") {
    const Sandbox sandbox;
    sandbox.copy_from("testdata/demo");
    sandbox.copy_from("testdata/demo-mended/hana", "qa");
    std::mt19937 random(GENERATE(1, 2, 3));
    for (int step = 0; step < 12; ++step) {
        check_same_as_uncached(sandbox);
        const std::vector<fs::path> files = files_under(sandbox.root());
        const fs::path& file = files[random() % files.size()];
        const fs::path& other = files[random() % files.size()];
        std::string bytes = read_bytes(file);
        switch (random() % 5) {
            case 0: fs::remove(file); break;
            case 1: fs::rename(file, other); break;
            case 2: fs::rename(file, sandbox.root() / ("moved_" + file.filename().string())); break;
            case 3:
                sandbox.write("loadlint.toml",
                              random() % 2 == 0 ? "hana-target = \"hana2\"" : "server-time-zone = \"UTC\"");
                break;
            default:
                std::swap(bytes[random() % bytes.size()], bytes[random() % bytes.size()]);
                std::ofstream(file, std::ios::binary) << bytes;
        }
    }
}

TEST_CASE("an edit that keeps the size and the time of writing is seen", "[cache]") {
    const Sandbox sandbox;
    sandbox.write("a.sql", "SELECT 1 AS OLDER FROM T");
    const auto written = fs::last_write_time(sandbox.root() / "a.sql");
    while (!ResultCache::settled_stamp_of(sandbox.root() / "a.sql"))
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    REQUIRE(sandbox.findings().empty());
    REQUIRE(sandbox.findings().empty());

    sandbox.write("a.sql", "SELECT 1 AS ORDER FROM T");
    fs::last_write_time(sandbox.root() / "a.sql", written);
    CHECK(sandbox.findings().size() == 1);
}

TEST_CASE("a damaged or unwritable cache is harmless", "[cache]") {
    const Sandbox sandbox;
    sandbox.copy_from("testdata/demo");
    check_same_as_uncached(sandbox);
    const fs::path file = files_under(sandbox.cache_folder()).at(0);
    std::mt19937 random(5);
    for (int round = 0; round < 10; ++round) {
        std::string bytes = read_bytes(file);
        bytes[random() % bytes.size()] ^= 1;
        std::ofstream(file, std::ios::binary) << (round % 2 == 0 ? bytes : bytes.substr(0, round));
        check_same_as_uncached(sandbox);
    }
    fs::remove_all(sandbox.cache_folder());
    std::ofstream(sandbox.cache_folder()) << "a file where the folder should be";
    check_same_as_uncached(sandbox);
}

TEST_CASE("the cache holds no password, is not made by --no-cache, and stays bounded", "[cache]") {
    const Sandbox sandbox;
    sandbox.write("a.sql", "DO BEGIN DECLARE V NVARCHAR(3) = 'ALTER USER U PASSWORD \"Sesame42\"'; END;");
    sandbox.run({"check", "--no-cache"});
    REQUIRE_FALSE(fs::exists(sandbox.cache_folder()));

    fs::create_directories(sandbox.cache_folder());
    std::ofstream(sandbox.cache_folder() / "notes.txt") << "not the cache's own";
    for (int old = 0; old < 250; ++old)
        std::ofstream(sandbox.cache_folder() / (std::to_string(old) + ".loadlint-cache")) << old;
    sandbox.run({"check"});
    CHECK(files_under(sandbox.cache_folder()).size() == 201);
    CHECK(fs::exists(sandbox.cache_folder() / "notes.txt"));
    for (const fs::path& file : files_under(sandbox.cache_folder()))
        CHECK(find_ignoring_case(read_bytes(file), "SESAME") == std::string::npos);
}

}  // namespace loadlint::test
