// What holds for every rule: its page's examples are true, and its fixtures give the stored reports.
#include <fmt/core.h>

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

/// Writes each block of a page's section that is fenced as ```lang title="NAME". Returns how many there were.
int write_examples(std::string_view page, std::string_view heading, const Sandbox& sandbox) {
    const std::size_t start = page.find(fmt::format("\n## {}\n", heading));
    if (start == std::string_view::npos) return 0;
    const std::string_view section = page.substr(start, page.find("\n## ", start + 1) - start);
    constexpr std::string_view title = " title=\"";
    int count = 0;
    for (std::size_t at = 0; (at = section.find(title, at)) != std::string_view::npos; ++count) {
        const std::size_t name = at + title.size();
        const std::size_t body = section.find('\n', name) + 1;
        at = section.find("```", body);
        sandbox.write(section.substr(name, section.find('"', name) - name), section.substr(body, at - body));
    }
    return count;
}

}  // namespace

TEST_CASE("a rule's page has a bad example that fires it and a good one that does not", "[rules]") {
    for (const RuleEntry& entry : all_rules()) {
        DYNAMIC_SECTION(entry.name) {
            CHECK(entry.page.starts_with(fmt::format("# {}\n", entry.name)));
            CHECK(entry.summary().ends_with('.'));

            const Sandbox bad;
            REQUIRE(write_examples(entry.page, "Bad", bad) > 0);
            const std::vector<std::string> found = bad.findings({"--select", selection_for(entry)});
            CHECK_FALSE(found.empty());
            for (const std::string& finding : found) CHECK(finding.substr(finding.rfind(' ') + 1) == entry.name);

            const Sandbox good;
            REQUIRE(write_examples(entry.page, "Good", good) > 0);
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

                const bool fires = contains(result.out, fmt::format("[{}]: ", entry.name));
                if (name.starts_with("quiet")) CHECK_FALSE(fires);
                has_fired = has_fired || fires;
            }
            CHECK(has_fired);
        }
    }
}

}  // namespace loadlint::test
