// The parts of the manual that come from the program.
#include <fmt/format.h>

#include "checks/registry.h"
#include "source/files.h"
#include "source/text.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace loadlint::test {

TEST_CASE("the rule index lists every rule", "[docs]") {
    std::string index =
        "# Rules\n\n<!-- Generated from the rules' pages by UPDATE_SNAPSHOTS=1 ci/test. -->\n\n"
        "A level is the rule's highest; its page names the milder variants. `loadlint explain RULE` prints the page.\n";
    std::string_view topic;
    for (const RuleEntry& entry : all_rules()) {
        if (std::exchange(topic, entry.topic) != entry.topic)
            index += fmt::format("\n## {}\n\n| Rule | Level | Finds |\n|---|---|---|\n", topic);
        std::string file(entry.name);
        std::ranges::replace(file, '-', '_');
        index += fmt::format("| [`{}`](../checks/{}/{}.md) | {} | {} |\n", entry.name, topic, file,
                             entry.rule->is_on_by_default ? name_of(entry.rule->level) : "off", entry.summary());
    }
    check_snapshot("docs/rules.md", index);
}

TEST_CASE("the published schema is that of the parser", "[docs]") {
    check_snapshot("docs/loadlint.schema.json", Sandbox().run({"schema"}).out);
}

TEST_CASE("the README shows what the demo prints", "[docs]") {
    const Sandbox sandbox;
    sandbox.copy_from("testdata/demo");
    std::string printed =
        sandbox.run({"check"}).out + sandbox.run({"impact", "STOCK_CHANGES", "--column", "QUANTITY"}).out;
    std::string table = sandbox.read("hana/STOCK_CHANGES.hdbtable");
    sandbox.write("hana/STOCK_CHANGES.hdbtable", table.replace(table.find("CHANGED_AT"), 10, "CHANGED_ON"));
    printed += sandbox.run({"check"}).out;

    const std::string readme = read_bytes(source_root() / "README.md");
    constexpr std::string_view fence = "```text\n";
    REQUIRE(contains(readme, fence));
    for (std::size_t at = readme.find(fence); at != std::string::npos; at = readme.find(fence, at)) {
        at += fence.size();
        const std::string block = readme.substr(at, readme.find("```", at) - at);
        INFO(block);
        CHECK(contains(printed, block));
    }
}

}  // namespace loadlint::test
