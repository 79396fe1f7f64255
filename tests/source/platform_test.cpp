#include "source/platform.h"

#include "source/time_zone.h"
#include "support/catch.h"
#include "support/samples.h"
#include "support/sandbox.h"

namespace loadlint::test {

TEST_CASE("files with names in any script are found, named and fixed", "[platform]") {
    const Sandbox sandbox;
    sandbox.write("größe 日本/𠮷.sql", sample::faulty_sql);
    const Lines found{"größe 日本/𠮷.sql:1:13 unquoted-reserved-identifier"};
    CHECK(sandbox.findings() == found);
    CHECK(sandbox.findings({(sandbox.root() / "größe 日本").make_preferred().string()}) == found);
    CHECK(sandbox.run({"check", "--fix"}).status == 0);
    CHECK(sandbox.findings().empty());
}

TEST_CASE("an existing file is not opened as a new one", "[platform]") {
    const Sandbox sandbox;
    sandbox.write("a", "kept");
    CHECK_FALSE(platform::open_file(sandbox.root() / "a", platform::Access::create));
    CHECK(sandbox.read("a") == "kept");
}

TEST_CASE("a conversion stops at the first character that it cannot take", "[platform]") {
    CHECK(platform::convert("gr\xF6\xDF\x65 \x80", "windows-1252", "UTF-8").value().bytes == "größe €");
    CHECK(platform::convert("\xA4", "ISO-8859-15", "UTF-8").value().bytes == "€");
    CHECK(platform::convert("ab\x81z", "cp1252", "UTF-8").value().unread == 2);
    CHECK(platform::convert(std::string_view("a\0\0\xD8z\0", 6), "UTF-16LE", "UTF-8").value().unread == 4);
    CHECK(platform::convert("ā", "UTF-8", "cp1252").value().unread == 2);
    CHECK_FALSE(platform::convert("a", "cp0", "UTF-8"));
}

TEST_CASE("time zones are known by their exact names", "[platform]") {
    CHECK(is_time_zone("America/Argentina/Buenos_Aires"));
    CHECK(is_time_zone("Zulu"));
    CHECK_FALSE(is_time_zone("europe/berlin"));
    CHECK_FALSE(is_time_zone("Europe"));
}

}  // namespace loadlint::test
