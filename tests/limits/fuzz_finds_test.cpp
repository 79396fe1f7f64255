// Inputs on which a fuzzer once stopped the program.
#include "source/text.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace loadlint::test {

TEST_CASE("a malformed key is an error in the configuration", "[limits]") {
    const Sandbox sandbox;
    sandbox.write("loadlint.toml", GENERATE(as<std::string>{}, "[[[schedule]]\n", "[slt\xFF-columns]\n"));
    const RunResult result = sandbox.run({"check"});
    CHECK(result.status == 2);
    CHECK(contains(result.err, "loadlint.toml:1:"));
}

}  // namespace loadlint::test
