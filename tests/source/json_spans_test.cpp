#include <fmt/format.h>

#include <random>

#include "source/documents/json.h"
#include "source/errors.h"
#include "support/catch.h"

namespace loadlint::test {

TEST_CASE("JSON keys and values know their bytes", "[source]") {
    constexpr std::string_view text = R"( {"a\n" : [12,-1.5e3 , true,null], "b":{"c":"x\"\u00e4"},"d":7})";
    const JsonDocument document(text);
    const Json& list = document.root()["a\n"];
    CHECK(list.key_span.in(text) == R"("a\n")");
    CHECK(list.span.in(text) == "[12,-1.5e3 , true,null]");
    std::vector<std::string_view> items;
    for (const Json& item : list) items.push_back(item.span.in(text));
    CHECK(items == std::vector<std::string_view>{"12", "-1.5e3", "true", "null"});
    CHECK(document.root()["b"]["c"].span.in(text) == R"("x\"\u00e4")");
    CHECK(document.root()["b"]["c"].string() == "x\"ä");
    CHECK(document.root()["d"].span.in(text) == "7");
    CHECK_FALSE(document.root()["none"]["deeper"]);
}

TEST_CASE("each character of embedded code maps back to its spelling in the JSON", "[source]") {
    const std::pair<std::string_view, std::string_view> spellings[] = {
        {"a", "a"},     {"?", "?"},     {"ä", "ä"},       {"\n", "\\n"},
        {"\"", "\\\""}, {"\\", "\\\\"}, {"ä", "\\u00e4"}, {"𝄞", "\\ud834\\udd1e"}};
    std::mt19937 random(4);
    for (int round = 0; round < 50; ++round) {
        std::string code;
        std::string raw;
        std::vector<std::pair<Span, std::string_view>> written;
        for (int i = 0; i < 12; ++i) {
            const auto [plain, spelt] = spellings[random() % std::size(spellings)];
            written.emplace_back(Span::between(code.size(), code.size() + plain.size()), spelt);
            code += plain;
            raw += spelt;
        }
        const std::string text = fmt::format(R"({{"sql": "{}"}})", raw);
        const JsonDocument document(text);
        const EmbeddedText embedded = document.embedded(document.root()["sql"]);
        REQUIRE(document.root()["sql"].string() == code);
        REQUIRE(embedded.text == code);
        for (const auto& [span, spelt] : written) REQUIRE(embedded.map.to_host(span).in(text) == spelt);
    }
}

TEST_CASE("JSON may have comments where the format allows them", "[source]") {
    constexpr std::string_view text =
        "// top\n{/* \"x\": */ \"a\" /*:*/ : // ,\r 1/**/, \"b\": [\"//\" /* ] */]} // {\"";
    const JsonDocument document(text, JsonDocument::Comments::allowed);
    CHECK(document.root()["a"].key_span.in(text) == "\"a\"");
    CHECK(document.root()["a"].span.in(text) == "1");
    CHECK(document.root()["b"][0].span.in(text) == "\"//\"");
    CHECK_THROWS_AS(JsonDocument(text), ReadError);
    CHECK_THROWS_AS(JsonDocument("[1 /* ]", JsonDocument::Comments::allowed), ReadError);
}

TEST_CASE("JSON with any byte changed gives a tree or an error inside the text", "[source]") {
    constexpr std::string_view signs = "{}[]\",:\\/*u-e1 \n\xE4";
    std::mt19937 random(9);
    for (int round = 0; round < 2000; ++round) {
        std::string text = R"({"a": [1.5e3, null, "ä\u00e4\n"], /* c */ "b": {"": -2}})";
        for (int i = 0; i < 2; ++i) text[random() % text.size()] = signs[random() % signs.size()];
        try {
            const JsonDocument document(text, JsonDocument::Comments::allowed);
            REQUIRE(document.root().span.end <= text.size());
        } catch (const ReadError& error) {
            REQUIRE(error.span.end <= text.size());
        }
    }
}

TEST_CASE("JSON that is cut anywhere, or nested without end, is an error", "[source]") {
    constexpr std::string_view text = R"({"a": [1, true, "x\u00e4"], "b": {}})";
    for (std::size_t size = 1; size < text.size(); ++size)
        CHECK_THROWS_AS(JsonDocument(text.substr(0, size)), ReadError);
    CHECK_THROWS_AS(JsonDocument(std::string(100'000, '[')), ReadError);
}

TEST_CASE("an error in JSON names its place and its cause", "[source]") {
    const auto error_in = [](std::string_view text) -> std::string {
        try {
            JsonDocument{text};
        } catch (const ReadError& error) {
            return fmt::format("{} {}", error.span.begin, error.what());
        }
        return {};
    };
    CHECK(error_in("[1, 2,]") == "6 the JSON is malformed: unexpected ']'; expected a value");
    CHECK(error_in("{“a”: 1}") == "1 the JSON is malformed: unexpected '“'; expected a name in double quotes");
    CHECK(error_in(R"({"a": 1 "b": 2})") == "8 the JSON is malformed: unexpected '\"'; expected ',' or '}'");
    CHECK(error_in(R"(["C:\data"])") == "4 the JSON is malformed: this backslash starts no escape; write it twice");
    CHECK(error_in("[\"a\nb\"]") == "3 the JSON is malformed: a line break or a control character is out of place");
    CHECK(error_in("[\"a\\u00") == "6 the JSON is cut short");
    CHECK(error_in("[tru \n") == "3 the JSON is cut short");
    CHECK(error_in("[\"Gr\xF6\xDF"
                   "e\"]")
              .empty());
}

}  // namespace loadlint::test
