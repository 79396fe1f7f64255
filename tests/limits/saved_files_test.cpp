#include <fmt/format.h>

#include "source/encoding.h"
#include "source/text.h"
#include "support/catch.h"
#include "support/samples.h"
#include "support/sandbox.h"

namespace loadlint::test {
namespace {

const std::string lfs_pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";

std::string conflict_of(std::string_view ours, std::string_view theirs) {
    return fmt::format("<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> topic\n", ours, theirs);
}

std::string with_line_ends(std::string_view text, std::string_view line_end) {
    std::string result;
    for (const char& c : text) result += c == '\n' ? line_end : std::string_view(&c, 1);
    return result;
}

}  // namespace

TEST_CASE("how the files of a project were saved changes no finding", "[limits]") {
    using Saver = std::string (*)(const std::string&);
    const Saver savers[] = {
        [](const std::string& text) { return "\xEF\xBB\xBF" + with_line_ends(text, "\r\n"); },
        [](const std::string& text) {
            return encode_text(text, {"UTF-16LE", "\xFF\xFE"});
        },
        [](const std::string& text) {
            return encode_text(text + '\x1A', {"UTF-16BE", "\xFE\xFF"});
        },
        [](const std::string& text) { return text + '\x1A'; },
        [](const std::string& text) { return text + std::string(100, '\0'); },
    };
    const Sandbox clean;
    clean.copy_from("testdata/demo");
    const Lines expected = clean.findings();
    REQUIRE(expected.size() > 3);
    for (const Saver save : savers) {
        const Sandbox saved;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(clean.root())) {
            const std::string path = entry.path().lexically_relative(clean.root()).generic_string();
            if (entry.is_regular_file()) saved.write(path, save(clean.read(path)));
        }
        CHECK(saved.findings() == expected);
    }
}

TEST_CASE("a name may have blanks, accents and an upper-case suffix", "[limits]") {
    const Sandbox sandbox;
    sandbox.write("Größe 1/é a.SQL", sample::faulty_sql);
    CHECK(sandbox.findings() == Lines{"Größe 1/é a.SQL:1:13 " + sample::reserved});
}

TEST_CASE("UTF-16 without a mark is named in a file of ours", "[limits]") {
    const Encoding unmarked{GENERATE("UTF-16LE", "UTF-16BE"), ""};
    const Sandbox sandbox;
    sandbox.write("a.sql", encode_text(sample::clean_sql, unmarked));
    sandbox.write("b.csv", encode_text(sample::hourly_schedule, unmarked));
    sandbox.write("sales.csv", encode_text("DAY,AMOUNT\n", unmarked));
    CHECK(sandbox.findings() == Lines{"a.sql:1:1 unreadable-file", "b.csv:1:1 unreadable-file"});
    CHECK(contains(sandbox.run({"check"}).out, "UTF-16 without a byte-order mark"));
}

TEST_CASE("an LFS pointer is named if its name shows it to be ours", "[limits]") {
    const Sandbox sandbox;
    const Lines ours{"a.atl", "a.csn", "a.dtpa", "a.sql", "prod_rsbkdtp_2026.xlsx", "tbtco.csv"};
    for (const std::string& path : ours) sandbox.write(path, lfs_pointer);
    for (const char* path : {"budget.xlsx", "data.json", "pom.xml", "firstrange.csv"}) sandbox.write(path, lfs_pointer);
    CHECK(sandbox.reported("findings", "path") == ours);
    for (const std::string& message : sandbox.reported("findings", "message")) CHECK(contains(message, "Git LFS"));
}

TEST_CASE("a merge conflict is named at its first marker", "[limits]") {
    const std::string_view line_end = GENERATE("\n", "\r\n");
    const Sandbox sandbox;
    const auto write = [&](const char* path, const std::string& text) {
        sandbox.write(path, with_line_ends(text, line_end));
    };
    write("a.sql", sample::clean_sql + conflict_of("SELECT 1 FROM T;", "SELECT 2 FROM T;"));
    write("b.csv", conflict_of(sample::hourly_schedule, sample::hourly_schedule));
    write("c.json", "{\"taskchains\": {\n" + conflict_of(R"("A": {"nodes": []})", R"("B": {"nodes": []})") + "}}");
    write("d.asddls", "define view entity Z as select from t {\n" + conflict_of("key a", "key b") + "}");
    CHECK(sandbox.findings() == Lines{"a.sql:2:1 unreadable-file", "b.csv:1:1 unreadable-file",
                                      "c.json:2:1 unreadable-file", "d.asddls:2:1 unreadable-file"});
    for (const std::string& message : sandbox.reported("findings", "message")) CHECK(contains(message, "conflict"));
}

TEST_CASE("markers in a comment, a string or somebody else's file are quiet", "[limits]") {
    const Sandbox sandbox;
    sandbox.write("a.sql", "/*\nTitle\n=======\n*/\nSELECT '\n" + conflict_of("a", "b") + "' FROM T;\n");
    sandbox.write("package.json", "{\n" + conflict_of(R"("version": 1)", R"("version": 2)") + "}");
    sandbox.write("pom.xml", "<project>\n" + conflict_of("<a/>", "<b/>") + "</project>");
    CHECK(sandbox.findings().empty());
}

TEST_CASE("a merge conflict in the configuration or the baseline is named", "[limits]") {
    const Sandbox sandbox;
    sandbox.write("a.sql", sample::clean_sql);
    sandbox.write("base.json", conflict_of("{}", "{}"));
    CHECK(contains(sandbox.run({"check", "--baseline", "base.json"}).err, "merge conflict"));
    sandbox.write("loadlint.toml", conflict_of("", ""));
    CHECK(contains(sandbox.run({"check"}).err, "merge conflict"));
}

}  // namespace loadlint::test
