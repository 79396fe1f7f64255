#include <random>

#include "cdl/objects.h"
#include "semantic/bindings.h"
#include "semantic/containers/containers.h"
#include "support/catch.h"

namespace loadlint {
namespace {

using Texts = std::vector<std::string>;

test::BoundProject in_container(const std::string& path, std::string text) {
    return test::BoundProject({{path, std::move(text)}, {"db/src/.hdiconfig", R"({"file_suffixes": {}})"}});
}

/// As they are written: the names whose binding came out so.
Texts bound_as(Outcome outcome, const FileModel& file) {
    Texts texts;
    for (const Routine& routine : file.routines) {
        for (const ObjectUse* use : routine.bindings->objects) {
            if (use->resolution->outcome == outcome) texts.emplace_back(use->name.span().in(file.text));
        }
        for (const ColumnUse* use : routine.bindings->columns) {
            if (use->outcome == outcome) texts.emplace_back(use->name->span.in(file.text));
        }
    }
    return texts;
}

Texts missing_in(const std::string& text, const std::string& path = "db/schema.cds") {
    return bound_as(Outcome::missing, in_container(path, text).files[0]);
}

std::string fault_of(const std::string& text) {
    const test::BoundProject project = in_container("db/schema.cds", text);
    const std::vector<SyntaxFault>& faults = project.files[0].syntax_faults;
    if (faults.empty()) return {};
    CHECK(faults.size() == 1);
    CHECK_FALSE(project.symbols().containers().all().front().is_closed());
    return (faults[0].level == Level::error ? "error: " : "warning: ") + faults[0].message;
}

const std::string pots = "entity Pots { key id : Integer; day : Date; s { x : Integer }; next : Association to Pots } ";

}  // namespace

TEST_CASE("a CDS view uses its sources and their columns", "[cdl]") {
    const test::BoundProject project =
        in_container("db/schema.cds", pots + "view V as select from Pots { id, s.x } where day is null;");
    CHECK(project.files[0].routines.front().name.name == "V");
    CHECK(bound_as(Outcome::found, project.files[0]) == Texts{"Pots", "id", "x", "day"});
}

TEST_CASE("what a CDS file names and the model lacks is missing", "[cdl]") {
    CHECK(missing_in(pots + "view V as select from Pots { idd, s.y, next.z } where dayy > 1;") ==
          Texts{"idd", "y", "dayy", "z"});
    CHECK(missing_in("view V as select from Gone { a };") == Texts{"Gone"});
    CHECK(missing_in("entity E : Base { a : Strng; b : Association to Gone }") == Texts{"Base", "Strng", "Gone"});
    CHECK(missing_in("using a.Unused; entity E { a : Integer }").empty());
    CHECK(missing_in("using a.Gone; view V as select from Gone { a };") == Texts{"a.Gone"});
    CHECK(missing_in("using \"a::GONE\" as G; view V as select from G { A };", "db/src/V.hdbcds") ==
          Texts{"\"a::GONE\""});
}

TEST_CASE("words of SQL in a CDS view are no columns", "[cdl]") {
    CHECK(missing_in(pots + R"(entity V(p : Integer) as select from Pots as t {
        extract(year from day) as y, round(id, 2, ROUND_UP) as r, current_date as d, $now as n, #high as h,
        case when id is not null then null else :p end as c, cast(id as String(3)) as s, id > 1 ? 'a' : 'b' as w,
        row_number() over (partition by id order by day desc) as k, (select from Pots { id } where id = t.id) as q
        } where exists next[id = 1] and day > date'2020-01-01' group by y order by k nulls last limit 5;)")
              .empty());
    CHECK(missing_in("using x.Y from 'a-package'; view V as select from Y { a };").empty());
}

TEST_CASE("a damaged CDS file has one fault, and opens its container", "[cdl]") {
    CHECK(fault_of("entity E {\n a : Integer\n b : Integer;\n}") == "error: expected `;`, found `b`");
    CHECK(fault_of("entity E { a Integer; }") == "error: expected `:`, found `Integer`");
    CHECK(fault_of("entity E { a : Integer, b : Date }") == "error: expected `;`, found `,`");
    CHECK(fault_of("entity E { a : ; }") == "error: expected a type, found `;`");
    CHECK(fault_of("entity E { a : Integer;") == "error: expected `}` to close this bracket");
    CHECK(fault_of("entity E { a : String default 'x; }") == "error: expected `'` to close this string");
    // This may be syntax that is newer than the grammar.
    CHECK(fault_of("entity E { a : Integer novel; }").starts_with("warning: "));
    CHECK(fault_of("").empty());
}

TEST_CASE("a CDS file that lacks any one part is still read to an end", "[cdl]") {
    const std::string whole = pots + R"(@a: { b: [1, #c] } service S { entity V(p : Integer) as select from Pots as t
        left join (select from Pots) as u on t.id = u.id mixin { m : Association to Pots on m.id = id } into
        { key t.id, t.s { x }, m : redirected to V } excluding { day } where id = :p; } extend Pots:s with { y : Date })";
    CHECK(fault_of(whole).empty());
    std::mt19937 random(7);
    for (int round = 0; round < 150; ++round) {
        const std::string text = std::string(whole).erase(random() % whole.size(), 1 + random() % 8);
        const test::BoundProject project = in_container(round % 3 == 0 ? "db/src/a.hdbcds" : "db/schema.cds", text);
        for (const SyntaxFault& fault : project.files[0].syntax_faults) CHECK(fault.span.end <= text.size());
    }
}

}  // namespace loadlint
