// What holds for every rule: its page's examples are true, and its fixtures give the stored reports.
#include <fmt/format.h>

#include <algorithm>

#include "checks/registry.h"
#include "source/text.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace loadlint::test {
namespace {

/// The rule, and those that would tell of a fixture that is itself broken.
std::string selection_for(const RuleEntry& entry) {
    return fmt::format("{},syntax-error,unreadable-file", entry.name);
}

void write_examples(const std::vector<PageExample>& examples, const Sandbox& sandbox) {
    REQUIRE_FALSE(examples.empty());
    for (const PageExample& example : examples) sandbox.write(example.file, example.content);
}

}  // namespace

TEST_CASE("a rule's page has a bad example that fires it and a good one that does not", "[rules]") {
    for (const RuleEntry& entry : all_rules()) {
        DYNAMIC_SECTION(entry.name) {
            CHECK(entry.page.starts_with(fmt::format("# {}\n", entry.name)));
            CHECK(entry.summary().ends_with('.'));
            CHECK_FALSE(contains(entry.summary(), "\n"));

            const Sandbox bad;
            write_examples(entry.examples("Bad"), bad);
            const std::vector<std::string> found = bad.findings({"--select", selection_for(entry)});
            CHECK_FALSE(found.empty());
            for (const std::string& finding : found) CHECK(finding.substr(finding.rfind(' ') + 1) == entry.name);

            const Sandbox good;
            write_examples(entry.examples("Good"), good);
            CHECK(good.findings({"--select", selection_for(entry)}) == std::vector<std::string>{});
        }
    }
}

TEST_CASE("a rule's fixtures give the stored reports", "[rules]") {
    for (const RuleEntry& entry : all_rules()) {
        DYNAMIC_SECTION(entry.name) {
            const std::filesystem::path folder = std::filesystem::path("testdata/rules") / entry.name;
            REQUIRE(std::filesystem::is_directory(source_root() / folder));
            bool has_fired = false;
            for (const auto& item : std::filesystem::directory_iterator(source_root() / folder)) {
                if (!item.is_directory()) continue;
                const std::string name = item.path().filename().string();
                const Sandbox sandbox;
                sandbox.copy_from(folder / name);
                const RunResult result = sandbox.run({"check", "--verbose", "--select", selection_for(entry)});
                INFO(name << ": " << result.err);
                CHECK(result.status != 2);
                check_snapshot(folder / (name + ".out"), result.out);

                const bool fires = !sandbox.findings({"--select", std::string(entry.name)}).empty();
                if (name.starts_with("quiet")) CHECK_FALSE(fires);
                has_fired = has_fired || fires;
            }
            CHECK(has_fired);
        }
    }
}

}  // namespace loadlint::test
