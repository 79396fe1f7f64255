#include <future>
#include <sstream>

#include "cli/check/progress_bar.h"
#include "source/text.h"
#include "support/catch.h"
#include "support/samples.h"
#include "support/sandbox.h"

namespace loadlint::test {

TEST_CASE("each file is judged by its own project", "[adoption]") {
    const Sandbox sandbox;
    sandbox.write(".git/HEAD", "");
    sandbox.write("README.md", "");
    sandbox.write("cloud/loadlint.toml", "hana-target = 'cloud'");
    sandbox.write("cloud/old/loadlint.toml", "hana-target = 'hana2'");
    sandbox.write("lax/loadlint.toml", "hana-target = 'cloud'\nfail-on = 'never'");
    for (const std::string folder : {"", "cloud/", "cloud/old/", "lax/"})
        sandbox.write(folder + "a.sql", sample::cloud_faulty_sql);

    const Lines all_files{"lax/a.sql", "README.md", "cloud/old/a.sql", "cloud/a.sql", "a.sql"};
    for (const Lines& paths : {Lines{}, all_files, Lines{".", "lax", "cloud/a.sql"}}) {
        CHECK(sandbox.reported("findings", "path", paths) == Lines{"a.sql", "cloud/a.sql", "lax/a.sql"});
        CHECK(sandbox.reported("findings", "level", paths) == Lines{"note", "error", "error"});
        CHECK(sandbox.reported("files", "path", paths).size() == 4);
    }
    const Lines fingerprints = sandbox.reported("findings", "fingerprint");
    CHECK(fingerprints[1] != fingerprints[2]);
    CHECK(sandbox.run({"check", "a.sql", "lax/a.sql"}).status == 0);
    CHECK(sandbox.run({"check", "a.sql", "lax/a.sql", "cloud/a.sql"}).status == 1);
    CHECK(sandbox.findings({"--config", "cloud/old/loadlint.toml"}) == Lines{});

    REQUIRE(sandbox.run({"check", "--write-baseline", "known.json"}).status == 0);
    CHECK(sandbox.run({"check", "--baseline", "known.json"}).out ==
          "Checked 4 files: no findings (3 in the baseline).\n");
    CHECK(sandbox.findings({"cloud/a.sql", "--baseline", "known.json"}) == Lines{});
    sandbox.write("cloud/old/loadlint.toml", "hana-target = 'cloud'");
    CHECK(sandbox.reported("findings", "path", {"--baseline", "known.json"}) == Lines{"cloud/old/a.sql"});
}

TEST_CASE("the progress bar appears after its delay, and leaves no trace", "[adoption]") {
    struct Screen : std::stringbuf {
        std::promise<void> painted;
        bool is_painted = false;
        int sync() override {
            if (contains(str(), "1/2") && !std::exchange(is_painted, true)) painted.set_value();
            return 0;
        }
    } screen;
    std::ostream terminal(&screen);
    ProgressBar(terminal, std::chrono::hours(1)).set(1, 2);
    CHECK(screen.str().empty());
    {
        const std::future<void> painted = screen.painted.get_future();
        ProgressBar bar(terminal, {});
        bar.set(1, 2);
        painted.wait();
    }
    CHECK(contains(screen.str(), "\rChecking [===============               ] 1/2 files"));
    CHECK(screen.str().ends_with(std::string(50, ' ') + "\r"));
}

}  // namespace loadlint::test
