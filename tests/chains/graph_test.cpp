#include <fmt/format.h>

#include "source/text.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace loadlint::test {
namespace {

constexpr std::string_view chain_rules =
    "broken-chain,parallel-write,read-before-write,ignored-failure,"
    "collector-misuse,schedule-shorter-than-run";

std::string chain_running(std::string_view name, std::string_view callee) {
    return fmt::format(R"("{}": {{"nodes": [{{"id": 0, "type": "START"}}, {{"id": 1, "type": "TASK", "taskIdentifier":
        {{"applicationId": "TASK_CHAINS", "activity": "RUN_CHAIN", "objectId": "{}"}}}}],
        "links": [{{"startNode": {{"nodeId": 0}}, "endNode": {{"nodeId": 1}}}}]}})",
                       name, callee);
}

std::string export_of(std::string_view chains) {
    return fmt::format(R"({{"taskchains": {{{}}}}})", chains);
}

}  // namespace

TEST_CASE("graph draws chains and lineage as stored", "[graph]") {
    const std::string object = GENERATE("TC_STOCK", "TC_VALUES", "ZPC_DAYS", "STOCK", "");
    const std::string format = GENERATE("mermaid", "dot");
    const Sandbox sandbox;
    sandbox.copy_from("testdata/graph/depot");
    std::vector<std::string> arguments{"graph", "--format", format, "--select", std::string(chain_rules)};
    if (!object.empty()) arguments.push_back(object);
    const RunResult result = sandbox.run(arguments);
    CHECK(result.status == 0);
    CHECK(result.err.empty());
    check_snapshot(fmt::format("testdata/graph/{}.{}", object.empty() ? "lineage" : object, format), result.out);
}

TEST_CASE("graph suggests the nearest name, and overwrites no input", "[graph]") {
    const Sandbox sandbox;
    sandbox.copy_from("testdata/graph/depot");
    const RunResult misspelt = sandbox.run({"graph", "TC_STOK"});
    CHECK(misspelt.status == 2);
    CHECK(contains(misspelt.err, "did you mean `TC_STOCK`?"));

    const std::string input = sandbox.read("depot.json");
    CHECK(sandbox.run({"graph", "--output", "depot.json"}).status == 2);
    CHECK(sandbox.read("depot.json") == input);
    CHECK(sandbox.run({"graph", "--output", "lineage.mmd"}).out.empty());
    CHECK(sandbox.read("lineage.mmd") == sandbox.run({"graph"}).out);
}

TEST_CASE("of two different copies of a chain, graph draws the one in the working folder", "[graph]") {
    Sandbox sandbox;
    sandbox.write("loadlint.toml", "");
    sandbox.write("dev/chain.json", export_of(chain_running("TC_A", "TC_NEW")));
    sandbox.write("prod/chain.json", export_of(chain_running("TC_A", "TC_TRIED")));
    CHECK(contains(sandbox.run({"graph", "TC_A"}).err, "different chains called TC_A"));
    sandbox.enter("prod");
    CHECK(contains(sandbox.run({"graph", "TC_A"}).out, "TC_TRIED"));
}

TEST_CASE("names stay text in a graph", "[graph]") {
    const std::string format = GENERATE("mermaid", "dot");
    const Sandbox sandbox;
    const std::string_view name =
        R"(a\"] <b>x</b> `y` %%{init} fa:fa-car $$z$$ \\N &lt; direction LR\n##vso[x] \u001b[0m)";
    sandbox.write("chain.json", export_of(chain_running("TC_A", name)));
    const std::string out = sandbox.run({"graph", "TC_A", "--format", format, "--select", "broken-chain"}).out;
    CHECK_FALSE(contains(out, "##vso["));
    CHECK_FALSE(contains(out, "\x1b"));
    check_snapshot("testdata/graph/odd-name." + format, out);
}

TEST_CASE("a ring of many nested chains is one finding", "[chains]") {
    constexpr int size = 400;
    std::string chains;
    for (int i = 0; i < size; ++i)
        chains += (i == 0 ? "" : ",") + chain_running(fmt::format("TC_{}", i), fmt::format("TC_{}", (i + 1) % size));
    const Sandbox sandbox;
    sandbox.write("chains.json", export_of(chains));
    CHECK(sandbox.reported("findings", "rule", {"--select", std::string(chain_rules)}) ==
          std::vector<std::string>{"broken-chain"});
    CHECK(sandbox.run({"graph", "TC_7"}).status == 0);
}

TEST_CASE("copies of a project side by side add no finding on its chains", "[chains]") {
    const Sandbox one;
    one.copy_from("testdata/graph/depot");
    const Sandbox three;
    for (const std::string_view system : {"dev", "qa", "prod"}) {
        three.copy_from("testdata/graph/depot", system);
        // With a configuration of its own, each copy would be a project of its own.
        std::filesystem::remove(three.root() / system / "loadlint.toml");
    }
    three.write("loadlint.toml", one.read("loadlint.toml"));
    const std::vector<std::string> arguments{"--select", fmt::format("{},schedule-collision", chain_rules)};
    CHECK(three.reported("findings", "message", arguments) == one.reported("findings", "message", arguments));
}

}  // namespace loadlint::test
