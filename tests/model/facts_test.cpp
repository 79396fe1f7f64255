#include "model/facts.h"

#include "model/finding.h"
#include "model/project.h"
#include "model/table.h"
#include "support/catch.h"

namespace loadlint::test {
namespace {

struct EveryKindOfField {
    std::optional<std::string> text;
    std::optional<Table> table;
    std::optional<Duration> duration;
    std::variant<int, std::vector<std::pair<std::string, Instant>>> either;
    std::optional<bool> flag;
    Location where;
};

Table table_named(const std::string& column, std::uint32_t offset) {
    return {{Product::hana, "", "ORDERS"}, {{}, {offset, offset + 1}}, TableKind::table, {{column}}};
}

}  // namespace

TEST_CASE("a fact comes back as it went in, placed in the file that holds it", "[model]") {
    Facts facts;
    facts.add(EveryKindOfField{"text",
                               table_named("ID", 3),
                               Duration(7),
                               std::vector{std::pair{std::string("a"), Instant(Duration(9))}},
                               false,
                               {FileId{1}, {2, 5}}});
    facts.add(Finding{.message = "found", .fix = Fix{"quote it", false, {{{1, 2}, "x"}}}});

    std::vector<EveryKindOfField> unpacked;
    facts.unpack(FileId{4}, unpacked);
    REQUIRE(unpacked.size() == 1);
    CHECK(unpacked[0].text == "text");
    CHECK(unpacked[0].table->columns.at(0).name == "ID");
    CHECK(unpacked[0].duration == Duration(7));
    CHECK(std::get<1>(unpacked[0].either).at(0).second == Instant(Duration(9)));
    CHECK(unpacked[0].flag == false);
    CHECK(unpacked[0].where == Location{FileId{4}, {2, 5}});

    std::vector<Finding> findings;
    facts.unpack(FileId{4}, findings);
    CHECK(findings.at(0).fix->edits.at(0).replacement == "x");
}

TEST_CASE("a name resolves to the nearest copy in its scope", "[model]") {
    Facts none;
    Facts with_id;
    Facts with_id_moved;
    Facts with_key;
    with_id.add(table_named("ID", 0));
    with_id_moved.add(table_named("ID", 50));
    with_key.add(table_named("KEY", 0));
    const Project project({
        {"dev/tables/a", {}, nullptr, &with_id},
        {"dev/tables/b", {}, nullptr, &with_id_moved},
        {"dev/code/c", {}, nullptr, &none},
        {"qa/tables/a", {}, nullptr, &with_key},
        {"shared/code/d", {}, nullptr, &none},
        {"prod/e", ScopeId{1}, nullptr, &none},
    });
    const auto from = [&](std::uint32_t file) {
        return project.resolve<Table>({Product::hana, "S", "ORDERS"}, FileId{file});
    };

    CHECK(from(2)->columns.at(0).name == "ID");
    CHECK(from(3)->columns.at(0).name == "KEY");
    CHECK(from(4).is_ambiguous);
    CHECK_FALSE(from(5));
    CHECK_FALSE(from(5).is_ambiguous);
    CHECK_FALSE(project.resolve<Table>({Product::bw, "", "ORDERS"}, FileId{2}));
}

}  // namespace loadlint::test
