#include "source/secrets.h"

#include "support/catch.h"

namespace loadlint::test {
namespace {

std::string masked(std::string text) {
    mask_secrets(text);
    return text;
}

}  // namespace

TEST_CASE("passwords are masked in place", "[source]") {
    CHECK(masked("CREATE USER U password 'abc';") == "CREATE USER U password '***';");
    CHECK(masked("PASSWORD \"abc\"") == "PASSWORD \"***\"");
    CHECK(masked("PASSWORD 'a''b' X") == "PASSWORD '****' X");
    CHECK(masked("PASSWORD 'cut") == "PASSWORD '***");
    CHECK(masked("EXEC 'ALTER USER U PASSWORD ''abc''';") == "EXEC 'ALTER USER U PASSWORD ''***''';");
    CHECK(masked(R"({"sql": "PASSWORD \"abc\""})") == R"({"sql": "PASSWORD \"***\""})");
    CHECK(masked("TYPE 'PASSWORD' USING 'user=u;password=abc';") == "TYPE 'PASSWORD' USING 'user=u;password=***';");
    CHECK(masked("<db_password>abc</db_password>") == "<db_password>***</db_password>");
}

TEST_CASE("code and markup after the word are left alone", "[source]") {
    for (const char* text : {"EXEC 'ALTER USER U PASSWORD ' || :P || ' X';", "EXEC 'PASSWORD ''' || :P || '''';",
                             "SELECT 'New password ' AS A, 'b' FROM T;", R"([{"a":"New password "},{"b":"c"}])",
                             R"(<a label="Password " name="b"/>)", "UPDATE T SET PASSWORD=:P WHERE A = 'b';"}) {
        CHECK(masked(text) == text);
    }
}

}  // namespace loadlint::test
