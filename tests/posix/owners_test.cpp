#include <sys/stat.h>
#include <unistd.h>

#include "support/catch.h"
#include "support/samples.h"
#include "support/sandbox.h"

namespace loadlint::test {

TEST_CASE("a fixed file keeps its owner and mode", "[adoption]") {
    const Sandbox sandbox;
    sandbox.write("a.sql", sample::faulty_sql);
    const std::filesystem::path path = sandbox.root() / "a.sql";
    // Only root can give it away; for others the owner to keep is their own.
    const uid_t owner = chown(path.c_str(), 4321, 4321) == 0 ? 4321 : geteuid();
    REQUIRE(chmod(path.c_str(), 0640) == 0);
    CHECK(sandbox.run({"check", "a.sql", "--fix"}).status == 0);
    struct stat status {};
    REQUIRE(stat(path.c_str(), &status) == 0);
    CHECK(sandbox.read("a.sql") != sample::faulty_sql);
    CHECK(status.st_uid == owner);
    CHECK((status.st_mode & 0777U) == 0640);
}

}  // namespace loadlint::test
