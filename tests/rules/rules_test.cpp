// What holds for every rule: its page's examples are true, and its fixtures give the stored reports.
#include <fmt/format.h>

#include <algorithm>

#include "checks/registry.h"
#include "source/text.h"
#include "support/catch.h"
#include "support/repository.h"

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

/// For a rule on changes: commits what lies in `before/`, and puts what lies in `after/` in its place. Gives the
/// arguments of a check with these rules.
std::vector<std::string> arguments_for(const RuleEntry& entry, const Sandbox& sandbox, const std::string& rules) {
    namespace fs = std::filesystem;
    if (entry.rule->check_change == nullptr) return {"--select", rules};
    const fs::path& root = sandbox.root();
    if (fs::exists(root / "before")) {
        fs::rename(root / "before", root / "db");
        run_git(root, {"init", "-q", "--template="});
        run_git(root, {"add", "db"});
        run_git(root, {"commit", "-qm", "before"});
        fs::remove_all(root / "db");
        fs::rename(root / "after", root / "db");
    }
    return {"--select", rules, "--since", "HEAD"};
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
            const std::vector<std::string> found = bad.findings(arguments_for(entry, bad, selection_for(entry)));
            CHECK_FALSE(found.empty());
            for (const std::string& finding : found) CHECK(finding.substr(finding.rfind(' ') + 1) == entry.name);

            const Sandbox good;
            write_examples(entry.examples("Good"), good);
            CHECK(good.findings(arguments_for(entry, good, selection_for(entry))) == std::vector<std::string>{});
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
                std::vector<std::string> arguments = arguments_for(entry, sandbox, selection_for(entry));
                arguments.insert(arguments.begin(), {"check", "--verbose"});
                const RunResult result = sandbox.run(arguments);
                INFO(name << ": " << result.err);
                CHECK(result.status != 2);
                check_snapshot(folder / (name + ".out"), result.out);

                const bool fires = !sandbox.findings(arguments_for(entry, sandbox, std::string(entry.name))).empty();
                if (name.starts_with("quiet")) CHECK_FALSE(fires);
                has_fired = has_fired || fires;
            }
            CHECK(has_fired);
        }
    }
}

}  // namespace loadlint::test
