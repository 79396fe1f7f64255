#include "model/facts.h"

#include <random>

#include "model/finding.h"
#include "model/project.h"
#include "model/symbol.h"
#include "support/catch.h"

namespace loadlint::test {
namespace {

struct EveryKindOfField {
    std::optional<std::string> text;
    std::optional<Symbol> table;
    std::optional<Duration> duration;
    std::variant<int, std::vector<std::pair<std::string, Instant>>> either;
    std::optional<bool> flag;
    Location where;
};

Symbol table_named(const std::string& column, std::uint32_t offset) {
    return {{Product::hana, "", "ORDERS"}, {{}, {offset, offset + 1}}, SymbolKind::table, {{column}}};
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
        return project.resolve<Symbol>({Product::hana, "", "ORDERS"}, FileId{file});
    };

    CHECK(from(2)->columns.at(0).name == "ID");
    CHECK(from(3)->columns.at(0).name == "KEY");
    CHECK(from(4).is_ambiguous);
    CHECK_FALSE(from(5));
    CHECK_FALSE(from(5).is_ambiguous);
    CHECK_FALSE(project.resolve<Symbol>({Product::bw, "", "ORDERS"}, FileId{2}));
}

TEST_CASE("among many objects of one name, the nearest are those of least distance", "[model]") {
    std::mt19937 random(GENERATE(1, 2, 3, 4));
    const auto one_of = [&](std::initializer_list<const char*> words) {
        return words.begin()[random() % words.size()];
    };
    constexpr std::uint32_t count = 120;
    std::vector<std::string> paths(count);
    std::vector<Facts> facts(count);
    std::vector<ProjectFile> files;
    for (std::uint32_t id = 0; id < count; ++id) {
        for (auto depth = random() % 4; depth > 0; --depth) paths[id] += one_of({"a/", "a.b/", "ab/", "1/"});
        paths[id] += std::to_string(id);
        for (auto tables = random() % 4; tables > 1; --tables)
            facts[id].add(Symbol{{Product::hana, one_of({"", "S", "T"}), "ORDERS"}});
        files.push_back({paths[id], ScopeId{random() % 5 == 0 ? 1U : 0U}, nullptr, &facts[id]});
    }
    const Project project(files);

    for (std::uint32_t id = 0; id < count; ++id) {
        const ObjectName name{Product::hana, one_of({"", "S", "U"}), "ORDERS"};
        std::map<Project::Distance, std::vector<const Symbol*>> by_distance;
        for (const Symbol& table : project.all<Symbol>()) {
            if (table.name.answers_to(name) && project.in_one_scope(FileId{id}, table.where.file))
                by_distance[project.distance(FileId{id}, table.where.file)].push_back(&table);
        }
        const auto expected = by_distance.empty() ? std::vector<const Symbol*>{} : by_distance.begin()->second;
        CHECK(project.nearest<Symbol>(name, FileId{id}) == expected);
    }
}

}  // namespace loadlint::test
