#include <fmt/format.h>

#include "model/bw.h"
#include "model/symbol.h"
#include "readers/read_file.h"
#include "source/errors.h"
#include "support/catch.h"

namespace loadlint::test {
namespace {

using BwNames = std::vector<std::string>;

/// What the readers make of one file.
struct BwFile {
    Settings settings;
    FileModel model;

    explicit BwFile(std::string_view text, std::string_view path = "export.xml")
        : model{.path = path, .text = text, .settings = &settings} {
        read_file(model);
    }

    template <class Fact>
    Fact only() const {
        std::vector<Fact> facts;
        model.facts.unpack(FileId{}, facts);
        model.definitions.unpack(FileId{}, facts);
        REQUIRE(facts.size() == 1);
        return facts.front();
    }
};

constexpr std::string_view dtp_xml = R"(<?xml version="1.0"?>
<Dtpa:dataTransferProcess name="DTP_1" xmlns:Dtpa="http://www.sap.com/bw/modeling/DataTransferProcess.ecore">
  <overview><object tlogo="ADSO" name="ZSTOCK"/><object tlogo="TRFN" name="T1"/></overview>
  <source tlogo="RSDS" type="DTASRC" name="ZDS_STOCK      S4P"/><target type="ADSO" name="ZSTOCK"/>
  <extractionSettings extractionMode="F" packageSize="20000" parallelExtraction="true"/>
  <filter>
    <fields name="MATNR"><routine/><operators>Equal</operators></fields>
    <fields name="WERKS" selected="true">
      <selection operator="Between" excluding="true"><low value="10"/><high value="19"/></selection>
    </fields>
    <fields name="BUDAT" selected="true"><routine><code>p_subrc = 0.</code></routine></fields>
  </filter>
  <semanticGroup><groupField name="WERKS"/><groupField name="$BIC$ZLOT" keyField="true"/></semanticGroup>
  <semanticGroup><groupField name="WERKS" keyField="false"/><groupField name="$BIC$ZLOT" keyField="true"/></semanticGroup>
</Dtpa:dataTransferProcess>)";

}  // namespace

TEST_CASE("a DTP's XML gives its path, extraction, filters and chosen group fields", "[bw]") {
    const auto dtp = BwFile(dtp_xml).only<bw::DtpDocument>();
    CHECK(dtp.source == bw::Endpoint{"RSDS", "ZDS_STOCK S4P"});
    CHECK(dtp.target == bw::Endpoint{"ADSO", "ZSTOCK"});
    CHECK(dtp.transformations == std::vector<ObjectName>{{Product::bw, "", "T1"}});
    CHECK(dtp.update_mode == bw::UpdateMode::full);
    CHECK(dtp.extracts_in_parallel);
    REQUIRE(dtp.settings.group->fields.size() == 1);
    CHECK(dtp.settings.group->fields[0].name == "/BIC/ZLOT");
    CHECK(dtp.settings.has_dynamic_filter);
}

TEST_CASE("text above the XML moves no position", "[bw]") {
    const std::string text =
        fmt::format("{}{}", GENERATE("HTTP/1.1 200 OK\r\n\r\n", "[info] 1 < 2\n", "XML: "), dtp_xml);
    CHECK(BwFile(text).only<bw::DtpDocument>().where.span.in(text) == "DTP_1");
}

TEST_CASE("a DTP that is cut anywhere after its root's name is unreadable", "[bw]") {
    for (std::size_t size = dtp_xml.find(" name="); size < dtp_xml.size(); ++size) {
        REQUIRE_THROWS_AS(BwFile(dtp_xml.substr(0, size)), ReadError);
    }
}

TEST_CASE("other XML is skipped, unless its suffix is BW's", "[bw]") {
    const std::string_view text = GENERATE("", "<html>Logon", "<transformation><info/></transformation>",
                                           "{\"body\": \"<?xml ?><adso:dataStore name=\\\"Z\\\"\"}");
    CHECK(BwFile(text).model.kind.empty());
    CHECK_THROWS_AS(BwFile(text, "stock.trfn"), ReadError);
}

TEST_CASE("a transformation gives its fields, rules and routines", "[bw]") {
    const auto transformation = BwFile(R"(
<trfn:transformation name="T1" startRoutine="C0DE" endRoutine="" xmlns:trfn="http://www.sap.com/bw/modeling/Trfn.ecore">
  <source type="ADSO" name="ZIN"><segment><element name="LOT" key="true"/></segment></source>
  <target type="ADSO" name="ZOUT"><segment>
    <element name="$BIC$ZLOT" key="true"/><element name="QTY" aggregationType="MOV" aggregationBehavior="SUM"/>
  </segment></target>
  <group type="G"><rule routinetype="END"><target><elementRef>#///target/segment1/QTY</elementRef></target></rule></group>
  <group type="S">
    <rule>
      <source><elementRef>#///source/segment1/LOT</elementRef></source>
      <target><elementRef>#///target/segment1/$BIC$ZLOT</elementRef></target>
      <step xsi:type="trfn:StepConversion" rank="MINOR"/><step type="DIRECT" rank="MAIN"/>
    </rule>
    <rule><target><elementRef>#///target/segment1/QTY</elementRef></target><step xsi:type="trfn:StepNoUpdate"/></rule>
  </group>
</trfn:transformation>)")
                                    .only<bw::Transformation>();
    CHECK(transformation.start_routine);
    CHECK(transformation.end_routine.value().targets == BwNames{"QTY"});
    CHECK_FALSE(transformation.expert_routine);
    CHECK(transformation.target_fields.at(1).aggregation == bw::Aggregation::overwrite);
    REQUIRE(transformation.rules.size() == 2);
    CHECK(transformation.rules[0].kind == bw::RuleKind::direct);
    CHECK(transformation.rules[0].sources == BwNames{"LOT"});
    CHECK(transformation.rules[0].targets == BwNames{"/BIC/ZLOT"});
    CHECK(transformation.rules[1].kind == bw::RuleKind::no_update);
}

TEST_CASE("an ADSO is also a table, and is active by its objectStatus", "[bw]") {
    const BwFile file(R"(
<adso:dataStore name="ZSTOCK" activateData="true" writeChangelog="true" xmlns:adso="http://www.sap.com/bw/modeling/adso.ecore">
  <tlogoProperties adtcore:version="inactive">
    <objectVersion>M</objectVersion><objectStatus>active</objectStatus>
  </tlogoProperties>
  <element name="QTY"><inlineType name="QUAN" precision="13" scale="3"/></element>
  <element name="LOT"><inlineType name="NUMC" length="12"/></element>
  <keyElement>#///LOT</keyElement>
</adso:dataStore>)");
    CHECK(file.only<bw::Adso>().type == bw::AdsoType::standard);
    CHECK_FALSE(file.only<bw::Adso>().version.is_draft());
    const auto table = file.only<Symbol>();
    CHECK(table.column("QTY")->type == DataType{TypeFamily::decimal, 13, 3});
    CHECK_FALSE(table.column("QTY")->is_key);
    CHECK(table.column("LOT")->type == DataType{TypeFamily::text, 12});
    CHECK(table.column("LOT")->is_key);
}

TEST_CASE("the helper's JSON shows whether a filter gets its values at run time", "[bw]") {
    const auto is_dynamic = [](std::string_view lists) {
        const std::string text = fmt::format(R"({{"dtp": "DTP_1", "objvers": "A", "found": true, {}}})", lists);
        return BwFile(text).only<bw::DtpHelperOutput>().settings.has_dynamic_filter;
    };
    CHECK_FALSE(is_dynamic(R"("selections": [{"field": "WERKS", "low": "10"}], "routines": [{"field": ""}])"));
    CHECK(is_dynamic(R"("selections": [{"field": "BUDAT", "sel_type": "6"}])"));
    CHECK(is_dynamic(R"("routines": [{"field": ""}, {"field": "BUDAT"}])"));
    CHECK(is_dynamic(R"("dynamic": [{"field": "BUDAT"}])"));
}

TEST_CASE("the helper's JSON with text above it is reported", "[bw]") {
    CHECK_THROWS_AS(BwFile("// stock\n{\"dtp\": \"DTP_1\", \"objvers\": \"A\"}", "stock.json"), ReadError);
}

TEST_CASE("an error handling code may have been saved as a number", "[bw]") {
    const auto read = [](std::string_view code) {
        return BwFile(fmt::format("DTP;ERRORHANDLING\nDTP_1;{}\n", code)).only<bw::DtpRow>().error_handling;
    };
    for (const char* code : {"2", "2.0", "2,00", "2E+00"}) CHECK(read(code) == bw::ErrorHandling::stack_green);
    for (const char* code : {"20", "2.5", "2E+01", "X"}) CHECK(read(code) == bw::ErrorHandling::unknown);
}

TEST_CASE("RSBKDTP is told from the tables that resemble it", "[bw]") {
    CHECK(BwFile("dtp;updmode;errorhandling\nDTP_1;D;2\n").only<bw::DtpRow>().update_mode == bw::UpdateMode::delta);
    CHECK(BwFile("Table: RSBKDTPH\n|DTP|ERRORHANDLING|\n|DTP_1|2|\n").model.kind.empty());
    CHECK(BwFile("REQUID,DTP,ERRORHANDLING\n7,DTP_1,2\n").model.kind.empty());
    CHECK(BwFile("DTP,OBJVERS,TXTLG\nDTP_1,A,Stock\n").model.kind.empty());
    CHECK_THROWS_AS(BwFile("Table: RSBKDTP\n|Prozess|Version|\n|DTP_1|A|\n"), ReadError);
}

}  // namespace loadlint::test
