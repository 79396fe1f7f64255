#include "source/encoding.h"

#include "source/errors.h"
#include "source/unicode.h"
#include "support/catch.h"
#include "support/random_text.h"

namespace loadlint::test {

TEST_CASE("a byte-order mark or a header names the encoding", "[source]") {
    CHECK(decode_text("\xEF\xBB\xBFx").text == "x");
    CHECK(decode_text(std::string("\xFF\xFE\xE4\0", 4)).text == "ä");
    CHECK(decode_text(std::string("\xFE\xFF\0\xE4", 4)).text == "ä");
    CHECK(decode_text("<?xml version='1.0' encoding='ISO-8859-1'?>\xE4").text.ends_with("?>ä"));
    CHECK(decode_text("<?xml version=\"1.0\" encoding=\"utf-16\"?>ä").text.ends_with("?>ä"));
}

TEST_CASE("without either, a stray byte stays and is one character", "[source]") {
    CHECK(decode_text("gr\xFCn").text == "gr\xFCn");
    CHECK(count_characters("gr\xFCn") == 4);
    CHECK(valid_utf8("gr\xFCn") == "grün");
}

TEST_CASE("what cannot be decoded is an error", "[source]") {
    CHECK_THROWS_AS(decode_text("\xFF\xFEx"), ReadError);
    CHECK_THROWS_AS(decode_text("<?xml version='1.0' encoding='none-such'?>"), ReadError);
}

TEST_CASE("text survives encoding and decoding", "[source]") {
    std::mt19937 random(3);
    for (int round = 0; round < 50; ++round) {
        const std::string text = random_text(random, {"a", "\r\n", "ß", "€", "𝄞"}, 30);
        for (const Encoding& encoding : {Encoding{}, Encoding{"", "\xEF\xBB\xBF"}, Encoding{"UTF-16LE", "\xFF\xFE"},
                                         Encoding{"UTF-16BE", "\xFE\xFF"}}) {
            REQUIRE(decode_text(encode_text(text, encoding)).text == text);
        }
    }
}

}  // namespace loadlint::test
