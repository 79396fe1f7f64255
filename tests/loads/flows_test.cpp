#include <set>

#include "model/column_zone.h"
#include "model/load.h"
#include "readers/read_file.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace loadlint::test {
namespace {

template <class Fact>
std::vector<Fact> facts_of(const std::string& text) {
    const Settings settings;
    FileModel file{FileId{}, "export.json", text, &settings};
    read_file(file);
    std::vector<Fact> facts;
    file.facts.unpack(FileId{}, facts);
    return facts;
}

using Names = std::vector<std::string>;

Names names_of(const std::vector<Reference>& references) {
    Names names;
    for (const Reference& reference : references) names.push_back(reference.name.owner + ":" + reference.name.name);
    return names;
}

/// Whether column K of `SELECT column FROM A LEFT JOIN B WHERE filter` can be NULL for want of a match.
bool is_optional(const std::string& column, const std::string& filter = "") {
    const auto loads = facts_of<Load>(
        R"({"transformationflows": {"TF": {"contents": {"processes": {"v": {"metadata": {"config": {"definition": {"query":
        {"SELECT": {"from": {"join": "left", "args": [{"ref": ["A"]}, {"ref": ["B"]}]}, "columns": [{"as": "K", )" +
        column + R"(}], "where": [)" + filter +
        R"(]}}}}}}, "t": {"component": "com.sap.dwc.target", "metadata": {"config":
        {"name": "T", "attributeMappings": [{"source": "K", "target": "K"}]}}}},
        "connections": [{"src": {"process": "v"}, "tgt": {"process": "t"}}]}}}})");
    return loads.at(0).targets.at(0).mappings.at(0).optional_table.has_value();
}

}  // namespace

TEST_CASE("a replication flow's source is never its target of the same name", "[flows]") {
    const Load load =
        facts_of<Load>(R"({"replicationflows": {"RF": {"contents": {"deltaLoadTrigger": "ON_DELTA_INTERVAL",
        "sourceSystem": [{"connectionId": "ERP", "container": "/SD"}], "targetSystem": [{"connectionId": "$DWC"}],
        "replicationTasks": [
          {"loadType": "REPLICATE", "sourceObject": {"name": "A"}, "targetObject": {"name": "A_Delta", "definition":
            {"columns": [{"name": "K"}], "keys": ["K"]}}},
          {"loadType": "INITIAL", "truncate": true, "sourceObject": {"name": "B"}, "targetObject": {"name": "B"}}]}}}})")
            .at(0);
    CHECK(names_of(load.effects.reads) == Names{":ERP/SD/A", ":ERP/SD/B"});
    CHECK(names_of(load.effects.writes) == Names{":A", ":B"});
    CHECK(names_of(load.effects.clears) == Names{":B"});
    CHECK(load.targets.at(0).extraction == Extraction::continuous);
    CHECK(load.targets.at(0).definition.value_or(Symbol{}).has_key());
    CHECK(load.targets.at(1).extraction == Extraction::full);
}

TEST_CASE("a data flow's mode is its target's, and a filter on the maximum makes a window", "[flows]") {
    const Load load = facts_of<Load>(R"({"dataflows": {"DF": {"kind": "sap.dis.dataflow", "contents": {"processes": {
        "s": {"component": "com.sap.database.table.consumer", "metadata": {"config":
          {"dwcEntity": "FIN.T", "mode": "truncate", "filter": "AT > $MAX_VALUE_AT"}}},
        "t": {"component": "com.sap.database.table.producer", "metadata": {"config": {"dwcEntity": "T", "mode": "append"}}}}}}}})")
                          .at(0);
    CHECK(names_of(load.effects.reads) == Names{":FIN.T"});
    CHECK(load.targets.at(0).mode == WriteMode::append);
    CHECK(load.targets.at(0).extraction == Extraction::moving_window);
}

TEST_CASE("views say what they read, and delta tables the zone of their change date", "[flows]") {
    const std::string text = R"({"definitions": {
        "G": {"kind": "entity", "query": {"SELECT": {"from": {"join": "inner", "args": [{"ref": ["A_Delta"]}, {"ref": [{"id": "FIN.B"}]}]},
              "where": ["exists", {"SELECT": {"from": {"ref": ["SAP.TIME.DAY"]}}}]}}},
        "S": {"kind": "entity", "@DataWarehouse.tableFunction.script": "t = select 1 x from \"G\"; return select x from :t;"},
        "A_Delta": {"kind": "entity", "@DataWarehouse.delta": {"type": {"#": "UPSERT"}, "dateTimeElement": {"=": "AT"}}}}})";
    const auto views = facts_of<RoutineSummary>(text);
    REQUIRE(views.size() == 2);
    CHECK(names_of(views[0].effects.reads) == Names{":A", "FIN:B", ":SAP.TIME.DAY"});
    CHECK(names_of(views[1].effects.reads) == Names{":G"});
    CHECK(facts_of<ColumnZone>(text).at(0).column == "AT");
}

TEST_CASE("the NULL of an outer join is followed through expressions and filters", "[flows]") {
    const std::string key = R"("ref": ["B", "K"])";
    CHECK(is_optional(key));
    CHECK(is_optional(R"("xpr": [{"val": "x"}, "||", {"func": "UPPER", "args": [{"ref": ["B", "K"]}]}])"));
    CHECK(is_optional(key, R"({"ref": ["A", "X"]}, "=", {"val": 1})"));
    CHECK(is_optional(
        key, R"json("(", {"ref": ["B", "X"]}, "=", {"val": 1}, "or", {"ref": ["B", "X"]}, "is", "null", ")")json"));
    CHECK_FALSE(is_optional(R"("ref": ["A", "K"])"));
    CHECK_FALSE(is_optional(R"("func": "coalesce", "args": [{"ref": ["B", "K"]}, {"val": 0}])"));
    CHECK_FALSE(is_optional(key, R"({"ref": ["B", "X"]}, "is", "not", "null")"));
    CHECK_FALSE(is_optional(
        key, R"({"xpr": [{"ref": ["B", "X"]}, "=", {"val": 1}, "or", {"ref": ["B", "Y"]}, ">", {"val": 1}]})"));
}

TEST_CASE("an outer join is found behind the export's views, whatever the order of keys", "[flows]") {
    const Load load = facts_of<Load>(R"({"transformationflows": {"TF": {"contents": {"processes": {
        "v": {"metadata": {"config": {"definition": {"query": {"SELECT": {"from": {"ref": ["V"]}}}}}}},
        "t": {"component": "com.sap.dwc.target", "metadata": {"config": {"name": "T", "attributeMappings":
          [{"source": "X", "target": "X"}, {"source": "Z", "target": "Z"}]}}}},
        "connections": [{"src": {"process": "v"}, "tgt": {"process": "t"}}]}}},
        "definitions": {"A": {"elements": {"X": {}}}, "B": {"elements": {"Y": {}}}, "C": {"elements": {"Z": {}}},
          "V": {"query": {"SELECT": {"columns": [{"ref": ["X"]}, {"ref": ["Z"]}], "from": {"join": "left",
            "on": [{"ref": ["X"]}, "=", {"ref": ["Y"]}], "args": [{"as": "L", "ref": ["A"]},
            {"join": "cross", "args": [{"ref": ["B"]}, {"ref": ["C"]}]}]}}}}}})")
                          .at(0);
    CHECK_FALSE(load.targets.at(0).mappings.at(0).optional_table);
    CHECK(load.targets.at(0).mappings.at(1).optional_table.value_or(Reference{}).name.name == "C");
}

TEST_CASE("a graphical view's columns are checked, also among tokens that SQL lacks", "[flows]") {
    const Sandbox sandbox;
    sandbox.write("table.json", R"({"definitions": {"TRIPS": {"kind": "entity", "@DataWarehouse.a": 1,
        "elements": {"Km": {}, "Driver": {"type": "cds.Association"}}}}})");
    sandbox.write("view.json", R"({"definitions": {"V": {"kind": "entity", "@DataWarehouse.a": 1,
        "elements": {"Km": {}, "Who": {"type": "cds.Association"}},
        "query": {"SELECT": {"from": {"ref": ["TRIPS"]}, "mixin": {"_Car": {}}, "columns": [{"ref": ["TRIPS", "Km"]},
          {"ref": ["Driver"], "as": "Who"}, {"ref": ["_Car"]}, {"ref": ["_Car", "Plate"]}, {"ref": ["P"], "param": true},
          {"func": "count", "args": ["*"], "as": "N"}, {"val": -1.5e3, "as": "V"}, {"val": "it's", "as": "a\"b"},
{"ref": ["Fare"]}], "where": [{"ref": ["Km"]}, "'; --", "resembles",
{"ref": ["Miles"]}], "having": [{"ref": ["Km"]}, "is", "is"]}}}}})");
    CHECK(sandbox.findings() == Names{"view.json:6:10 unknown-column", "view.json:7:10 unknown-column"});
}

TEST_CASE("a mapping's sources are the columns of its expression", "[flows]") {
    const Load load =
        facts_of<Load>(R"json({"dataflows": {"DF": {"kind": "sap.dis.dataflow", "contents": {"processes": {
        "t": {"component": "com.sap.database.table.producer", "metadata": {"config": {"dwcEntity": "T",
          "attributeMappings": [{"target": "A", "expression": "\"f\"(\"X\", '\"no\"') /* \"old\" */ || \"Y\""},
                                {"target": "B", "expression": " (\"X\") "}]}}}}}}}})json")
            .at(0);
    const std::vector<Mapping>& mappings = load.targets.at(0).mappings;
    REQUIRE(mappings.at(0).sources.size() == 2);
    CHECK(mappings[0].sources[1].name == "Y");
    CHECK_FALSE(mappings[0].is_plain_copy);
    CHECK(mappings.at(1).is_plain_copy);
}

TEST_CASE("copies in dev, qa and prod add no finding", "[flows]") {
    const auto messages = [](const Sandbox& sandbox) {
        const std::vector<std::string> all = sandbox.reported("findings", "message");
        return std::set(all.begin(), all.end());
    };
    for (const std::string rule :
         {"narrowing-mapping", "null-into-key", "shared-replication-target", "unsupported-delta"}) {
        for (const auto& item : std::filesystem::directory_iterator(source_root() / "testdata/rules" / rule)) {
            if (!item.is_directory()) continue;
            INFO(item.path().string());
            const Sandbox once;
            once.copy_from(item.path());
            const Sandbox thrice;
            for (const char* stage : {"dev", "qa", "prod"}) thrice.copy_from(item.path(), stage);
            CHECK(messages(thrice) == messages(once));
        }
    }
}

}  // namespace loadlint::test
