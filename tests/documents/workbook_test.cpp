#include <fmt/format.h>
#include <minizip/zip.h>

#include "readers/read_file.h"
#include "source/text.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace loadlint::test {
namespace {

using WorkbookParts = std::vector<std::pair<std::string, std::string>>;

/// Writes `book.xlsx` and returns its bytes.
std::string write_workbook(const Sandbox& sandbox, const WorkbookParts& parts) {
    zipFile zip = zipOpen((sandbox.root() / "book.xlsx").string().c_str(), APPEND_STATUS_CREATE);
    for (const auto& [name, content] : parts) {
        zipOpenNewFileInZip(zip, ("xl/" + name).c_str(), nullptr, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED, 1);
        zipWriteInFileInZip(zip, content.data(), static_cast<unsigned>(content.size()));
        zipCloseFileInZip(zip);
    }
    zipClose(zip, nullptr);
    return sandbox.read("book.xlsx");
}

std::string sheet_of(std::string_view rows) {
    return fmt::format("<worksheet><sheetData>{}</sheetData><rowBreaks/></worksheet>", rows);
}

std::string sheet_row(std::initializer_list<std::string_view> texts) {
    std::string row = "<row>";
    for (const std::string_view text : texts) row += fmt::format(R"(<c t="inlineStr"><is><t>{}</t></is></c>)", text);
    return row + "</row>";
}

std::string preview_of(std::initializer_list<std::initializer_list<std::string_view>> columns) {
    std::string xml = R"(<p:tableData xmlns:p="http://www.sap.com/adt/dataPreview">)";
    for (const auto& column : columns) {
        xml += fmt::format("\n<p:columns><p:metadata p:name=\"{}\"/><p:dataSet>", *column.begin());
        for (const auto* cell = column.begin() + 1; cell != column.end(); ++cell) {
            xml += fmt::format("\n<p:data>{}</p:data>", *cell);
        }
        xml += "</p:dataSet></p:columns>";
    }
    return xml + "</p:tableData>";
}

const std::vector<std::string> only_groups{"--select", "missing-semantic-group,unreadable-file"};

}  // namespace

TEST_CASE("a sheet becomes text that can be read in one way only", "[workbook]") {
    const Sandbox sandbox;
    const bool is_1904 = GENERATE(false, true);
    const std::string bytes = write_workbook(
        sandbox, {{"workbook.xml", fmt::format(R"(<workbook><workbookPr date1904="{}"/></workbook>)", is_1904)},
                  {"sharedStrings.xml",
                   "<x:sst><x:si><x:t>JOBNAME</x:t></x:si><x:si><x:r><x:t>a,\n</x:t></x:r><x:r><x:t>\"b\"</x:t></x:r></"
                   "x:si></x:sst>"},
                  {"styles.xml", R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="hh:mm"/>
            <numFmt numFmtId="165" formatCode="0 &quot;days&quot;"/></numFmts>
            <cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>)"},
                  {"worksheets/sheet1.xml", sheet_of(sheet_row({"Notes", "for", "the", "team"}))},
                  {"worksheets/sheet2.xml",
                   sheet_of(R"(<row r="2"><c t="s"><v>0</v></c><c r="C2" t="str"><v>PRDMINS</v></c></row>
            <row r="4"><c t="s"><v>1</v></c><c s="1"><v>45418</v></c><c s="2"><v>3.125E-2</v></c></row>
            <row><c s="3"><v>3.277</v></c><c><v>2.024050608E+13</v></c><c><f>A1</f></c><c t="b"><v>1</v></c></row>)")}});
    CHECK(readable_text(bytes, {}) ==
          fmt::format("\nJOBNAME,,PRDMINS,\n\n\"a, \"\"b\"\"\",{},00:45:00,\n3.2770,20240506080000,#N/A,TRUE\n",
                      is_1904 ? "2028-05-07" : "2024-05-06"));
}

TEST_CASE("a finding in a workbook has the sheet's row for its line", "[workbook]") {
    const Sandbox sandbox;
    std::string rows = sheet_row({"DTP", "TGTTP", "ERRORHANDLING", "SEMANTIC_GROUP"});
    for (int i = 2; i < 3000; ++i) rows += sheet_row({fmt::format("DTP_{}", i), "ADSO", "0"});
    const std::string bytes =
        write_workbook(sandbox, {{"worksheets/sheet1.xml", sheet_of(rows + sheet_row({"DTP_LAST", "ADSO", "1"}))}});
    CHECK(sandbox.findings(only_groups) == std::vector<std::string>{"book.xlsx:3000:1 missing-semantic-group"});
    CHECK(contains(sandbox.run({"check"}).out, "DTP_LAST,ADSO,1,"));

    sandbox.write("book.xlsx", bytes.substr(0, bytes.size() / 2));
    CHECK(contains(sandbox.run({"check", "--verbose", "book.xlsx"}).out, "damaged or cut short"));
}

TEST_CASE("every sheet with a known header is read", "[workbook]") {
    const Sandbox sandbox;
    write_workbook(sandbox,
                   {{"worksheets/sheet1.xml",
                     sheet_of(sheet_row({"MT_ID", "TABNAME", "FAILED"}) + sheet_row({"001", "KNA1", "X"}))},
                    {"worksheets/sheet2.xml", sheet_of(sheet_row({"Month", "Budget"}))},
                    {"worksheets/sheet3.xml",
                     sheet_of(sheet_row({"Our DTPs"}) + sheet_row({"DTP", "TGTTP", "ERRORHANDLING", "SEMANTIC_GROUP"}) +
                              sheet_row({"DTP_1", "ADSO", "1"}))}});
    CHECK(sandbox.findings({"--select", "slt-table-failed,missing-semantic-group,unreadable-file"}) ==
          std::vector<std::string>{"book.xlsx:2:1 slt-table-failed", "book.xlsx:6:1 missing-semantic-group"});
}

TEST_CASE("an unusable sheet whose name or title is a table of ours is unread", "[workbook]") {
    const auto [name, title, is_unread] = GENERATE(table<std::string, std::string, bool>(
        {{"RSBKDTP prod", "Our list", true}, {"Sheet2", "Table: RSBKDTP", true}, {"Budget", "Our list", false}}));
    const Sandbox sandbox;
    write_workbook(
        sandbox,
        {{"workbook.xml",
          fmt::format(R"(<workbook xmlns:r="r"><sheets><sheet name="{}" r:id="b"/></sheets></workbook>)", name)},
         {"_rels/workbook.xml.rels", R"(<all><Relationship Id="b" Target="worksheets/sheet1.xml"/></all>)"},
         {"worksheets/sheet1.xml", sheet_of(sheet_row({title}) + sheet_row({"Process", "Target"}))},
         {"worksheets/sheet2.xml",
          sheet_of(sheet_row({"MT_ID", "TABNAME", "FAILED"}) + sheet_row({"001", "KNA1", "X"}))}});
    CHECK(sandbox.reported("unread", "path").size() == (is_unread ? 1U : 0U));
    CHECK(sandbox.findings({"--select", "slt-table-failed"}) ==
          std::vector<std::string>{"book.xlsx:2:1 slt-table-failed"});
}

TEST_CASE("a sheet is read as XML, and a damaged one of ours fails the gate", "[workbook]") {
    const Sandbox sandbox;
    std::string rows =
        sheet_row({"JOBNAME", "PRDMINS"}) + "<!-- </row> -->" + sheet_row({"<![CDATA[</row>]]>&amp;", "5"});
    CHECK(readable_text(write_workbook(sandbox, {{"worksheets/sheet1.xml", sheet_of(rows)}})) ==
          "JOBNAME,PRDMINS\n</row>&,5\n");
    for (int i = 0; i < 2000; ++i) rows += sheet_row({"JOB", "5"});
    write_workbook(sandbox, {{"worksheets/sheet1.xml", sheet_of(rows + "<row>")}});
    CHECK(sandbox.findings() == std::vector<std::string>{"book.xlsx:1:1 unreadable-file"});
}

TEST_CASE("an unrelated workbook is skipped, and one that swells is refused", "[workbook]") {
    const Sandbox sandbox;
    write_workbook(sandbox, {{"worksheets/sheet1.xml", sheet_of(sheet_row({"Month", "Budget"}))}});
    CHECK(sandbox.reported("files", "path", {"book.xlsx"}).empty());

    write_workbook(sandbox, {{"worksheets/sheet1.xml", sheet_of(std::string(std::size_t{20} << 20U, ' '))}});
    CHECK(contains(sandbox.run({"check"}).out, "more than the limit"));
}

TEST_CASE("a damaged workbook that shows no table of ours is not checked, and passes the gate", "[workbook]") {
    const Sandbox sandbox;
    sandbox.write("a.sql", "SELECT A FROM T;");
    const std::string bytes =
        write_workbook(sandbox, {{"worksheets/sheet1.xml", sheet_of(sheet_row({"Month", "Budget"}))}});
    sandbox.write("book.xlsx", bytes.substr(0, bytes.size() - 30));
    CHECK(sandbox.run({"check"}).status == 0);
    CHECK(sandbox.reported("not_checked", "path") == std::vector<std::string>{"book.xlsx"});
}

TEST_CASE("columns that the configuration renames are found in a later sheet", "[workbook]") {
    const Sandbox sandbox;
    sandbox.write("loadlint.toml", "[slt-columns]\ntable = \"Tabelle\"\nfailed = \"Fehler\"\n");
    write_workbook(sandbox,
                   {{"worksheets/sheet1.xml", sheet_of(sheet_row({"Month", "Budget"}))},
                    {"worksheets/sheet2.xml", sheet_of(sheet_row({"Tabelle", "Fehler"}) + sheet_row({"VBAK", "X"}))}});
    CHECK(sandbox.findings({"--select", "slt-table-failed"}) ==
          std::vector<std::string>{"book.xlsx:2:1 slt-table-failed"});
}

TEST_CASE("a data preview is read column by column", "[workbook]") {
    const Sandbox sandbox;
    sandbox.write("preview.xml", preview_of({{"DTP", "DTP_1", "DTP_2"},
                                             {"TGTTP", "ADSO", "ADSO"},
                                             {"ERRORHANDLING", "", "2"},
                                             {"SEMANTIC_GROUP", "", ""}}));
    CHECK(sandbox.findings(only_groups) == std::vector<std::string>{"preview.xml:4:9 missing-semantic-group"});

    sandbox.write("preview.xml", preview_of({{"DTP", "DTP_1", "DTP_2"}, {"ERRORHANDLING", "2"}}));
    CHECK(contains(sandbox.run({"check"}).out, "column ERRORHANDLING has 1 value where DTP has 2"));

    sandbox.write("preview.xml", preview_of({{"CARRID", "LH"}}));
    CHECK(sandbox.reported("files", "path", {"preview.xml"}).empty());
}

}  // namespace loadlint::test
