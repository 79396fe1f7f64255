#include "source/glob.h"

#include <regex>

#include "support/catch.h"
#include "support/random_text.h"

namespace loadlint::test {

TEST_CASE("globs match as in git", "[source]") {
    CHECK(glob_matches("*.sql", "load.sql"));
    CHECK_FALSE(glob_matches("*.sql", "db/load.sql"));
    CHECK(glob_matches("**/*.sql", "load.sql"));
    CHECK(glob_matches("db/**/load.sql", "db/a/b/load.sql"));
    CHECK(glob_matches("db/**", "db/a/b"));
    CHECK_FALSE(glob_matches("db/**", "db"));
    CHECK(glob_matches("v[0-9]?", "v1a"));
    CHECK_FALSE(glob_matches("v[!0-9]", "v1"));
    CHECK(glob_matches("a\\*", "a*"));
    CHECK_FALSE(glob_matches("a\\*", "ab"));
    CHECK(glob_matches("a[", "a["));
}

TEST_CASE("a glob covers what lies below its match", "[source]") {
    for (const char* pattern : {"old", "old/", "./old", "/old", "o*"}) CHECK(glob_covers(pattern, "old/a/b.sql"));
    CHECK_FALSE(glob_covers("old", "older/b.sql"));
}

TEST_CASE("a glob within one segment agrees with its regular expression", "[source]") {
    std::mt19937 random(1);
    for (int round = 0; round < 300; ++round) {
        const std::string pattern = random_text(random, {"a", "b", "*", "?", "[ab]"}, 5);
        const std::string text = random_text(random, {"a", "b", "c"}, 6);
        std::string expression;
        for (const char c : pattern) expression += c == '*' ? ".*" : c == '?' ? "." : std::string(1, c);
        INFO(pattern << " on " << text);
        REQUIRE(glob_matches(pattern, text) == std::regex_match(text, std::regex(expression)));
    }
}

}  // namespace loadlint::test
