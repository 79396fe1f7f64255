#include "source/duration.h"

#include "support/catch.h"

namespace loadlint::test {

TEST_CASE("durations are read with their units", "[source]") {
    CHECK(parse_duration("90s") == Duration(90));
    CHECK(parse_duration(" 45 min ") == Duration(2700));
    CHECK(parse_duration("1h30m") == Duration(5400));
    CHECK(parse_duration("1w 2d") == Duration(9 * 86400));
    for (const char* text : {"", "30", "m", "1.5h", "-1m", "1h 30", "1y", "99999999999999999999s"}) {
        INFO(text);
        CHECK_FALSE(parse_duration(text).has_value());
    }
}

TEST_CASE("durations are described in the unit that suits them", "[source]") {
    CHECK(describe(Duration(40)) == "40 s");
    CHECK(describe(Duration(60)) == "1 min");
    CHECK(describe(Duration(5400)) == "90 min");
    CHECK(describe(Duration(9000)) == "2 h 30 min");
    CHECK(describe(Duration(3 * 86400)) == "3 days");
}

}  // namespace loadlint::test
