#include "cdl/objects.h"
#include "support/catch.h"

namespace loadlint {

TEST_CASE("HANA CDS keeps letter case and puts dots in column names", "[cdl]") {
    const test::BoundProject project({{"Base.hdbcds", R"(namespace "a"."b";
        context Base { type Stamp { who : String(8); at : UTCTimestamp; }; const top : Integer = 3; };)"},
                                      {"Kiln.hdbcds", R"(namespace a.b;
        using a.b::Base as Shared;
        using "a.b::NATIVE";
        context Kiln {
            entity Oven { key no : Integer generated always as identity(start with 1); series (series key (no)) }
            technical configuration { column store; };
            context Inner { entity Pot { made : Shared.Stamp; oven : Association to Oven; raw : hana.VARCHAR(3); }; };
            table type Rows { n : type of Oven.no; };
            define view Made as select from Inner.Pot { made.who, oven } where raw = 'x' with structured privilege check;
            view OnNative as select from NATIVE { CODE as code };
        };)"},
                                      {"NATIVE.hdbtable", R"(COLUMN TABLE "a.b::NATIVE" (CODE NVARCHAR(7)))"}});
    CHECK(test::cds_objects(project, true) ==
          std::map<std::string, std::string>{
              {"a.b::Kiln.Oven", "no INTEGER key not null default"},
              {"a.b::Kiln.Inner.Pot", "made.who NVARCHAR(8), made.at TIMESTAMP, oven.no INTEGER, raw VARCHAR(3)"},
              {"a.b::Kiln.Rows", "n INTEGER"},
              {"a.b::Kiln.Made", "who, oven.no"},
              {"a.b::Kiln.OnNative", "code"}});

    const auto named = [&](const char* name) {
        return project.symbols().resolve({Product::hana, {}, name}, kinds::any, FileId{1}).symbol;
    };
    CHECK(named("a.b::Kiln.OnNative")->columns.front().type.size == 7U);
    CHECK(named("a.b::Kiln.Oven")->columns.front().generation == Generation::always_identity);
    CHECK(named("a.b::Kiln.Rows")->kind == SymbolKind::type);
}

TEST_CASE("XS classic has a schema, and makes table types of structures", "[cdl]") {
    const test::BoundProject project({{"K.hdbdd", R"(namespace a;
        @Schema: 'S'
        context K { type T { x : Integer; }; @GenerateTableType: false type U { x : Integer; }; type V : Integer; };)"}});
    CHECK(test::cds_objects(project) == std::map<std::string, std::string>{{"S.a::K.T", "x"}});
}

TEST_CASE("an included column lies in the file that writes it", "[cdl]") {
    const test::BoundProject project({{"db/a.cds", "aspect A { early : Integer }"},
                                      {"db/b.cds", "using A from './a'; entity E : A { late : Integer }"}});
    const Symbol& table = *project.symbols().resolve({Product::hana, {}, "E"}, kinds::any, FileId{1});
    const auto written = [&](const Column& column) {
        const Location place = table.place_of(column);
        return place.span.in(project.files[index_of(place.file)].text);
    };
    CHECK(written(table.columns[0]) == "early");
    CHECK(written(table.columns[1]) == "late");
}

}  // namespace loadlint
