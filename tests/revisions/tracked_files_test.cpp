#include "support/repository.h"
#include "support/samples.h"

namespace loadlint::test {

TEST_CASE("tracked files are read whatever .gitignore says", "[revisions]") {
    Repository repository;
    for (const char* path : {"p/gen/deep/kept.sql", "p/kept.tmp.sql"}) repository.write(path, sample::clean_sql);
    repository.write("p/loadlint.toml", "");
    repository.stage();
    repository.write(".gitignore", "gen/\n*.tmp.sql\n");
    for (const char* path : {"p/gen/made.sql", "p/gen/deep/made.sql", "p/made.tmp.sql"})
        repository.write(path, sample::clean_sql);
    repository.enter("p");
    CHECK(repository.reported("files", "path") == Lines{"gen/deep/kept.sql", "kept.tmp.sql"});
    CHECK(repository.reported("files", "path", {"gen"}).size() == 3);

    // Git can no longer tell what it tracks.
    repository.write(".git/index", "damaged");
    CHECK(repository.reported("files", "path").size() == 5);
}

TEST_CASE("each repository below a folder answers for its own files", "[revisions]") {
    const Repository repository;
    repository.git({"init", "-q", "inner"});
    repository.write("inner/gen/kept.sql", sample::clean_sql);
    repository.git({"-C", "inner", "add", "-A"});
    repository.write("inner/.gitignore", "gen/");
    repository.write("inner/gen/made.sql", sample::clean_sql);
    CHECK(repository.reported("files", "path") == Lines{"inner/gen/kept.sql"});
}

}  // namespace loadlint::test
