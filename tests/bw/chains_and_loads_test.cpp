#include <fmt/format.h>

#include <deque>

#include "analysis/loads/loads.h"
#include "model/schedule.h"
#include "readers/read_file.h"
#include "source/text.h"
#include "support/bound_project.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace loadlint::test {
namespace {

using namespace std::chrono_literals;

/// A project of files that lie in one folder.
class Downloads {
public:
    Downloads(std::initializer_list<std::string_view> texts) : project_(read_all(texts)) {
        for (const FileModel& file : project_.files) REQUIRE_FALSE(file.kind.empty());
    }
    const Project* operator->() const { return &project_.linked(); }

    const LoadTarget& target_of(const std::string& load) const {
        const auto found = project_.linked().analysis<Loads>().by_name.resolve({Product::bw, {}, load}, FileId{});
        REQUIRE(found.object != nullptr);
        return found->targets.at(0);
    }

private:
    static std::vector<BoundProject::File> read_all(std::initializer_list<std::string_view> texts) {
        std::vector<BoundProject::File> files;
        for (const std::string_view text : texts) files.push_back({"zpc_saved.txt", std::string(text)});
        return files;
    }

    BoundProject project_;
};

/// `>` on success, `!` on failure, `=` always.
std::string links_of(const Chain& chain) {
    std::string text;
    for (const ChainEdge& edge : chain.edges) {
        text += fmt::format("{}{}{}{} ", chain.nodes[edge.from].id, "=>!?"[static_cast<int>(edge.condition)],
                            edge.branch, chain.nodes[edge.to].id);
    }
    return text;
}

}  // namespace

TEST_CASE("a process chain's JSON gives steps, links and what is activated", "[bw]") {
    const Downloads files{R"({"aNode": [
        {"sProcessType": "TRIGGER", "sProcessVariant": "GO"}, {"sProcessType": "DTP_LOAD", "sProcessVariant": "L"},
        {"sProcessType": "DECISION", "sProcessVariant": "IF"}, {"sProcessType": "ADSOACT", "sProcessVariant": "ON"},
        {"sProcessType": "ADSOACT", "sProcessVariant": "SHARED", "bSkipped": true}],
      "aEdge": [
        {"iNodeIndexFrom": 0, "iNodeIndexTo": 1, "sStatus": "neutral", "sSubStatus": "00"},
        {"iNodeIndexFrom": 1, "iNodeIndexTo": 2, "sStatus": "positive"},
        {"iNodeIndexFrom": 1, "iNodeIndexTo": 2, "sStatus": "negative"},
        {"iNodeIndexFrom": 2, "iNodeIndexTo": 3, "sStatus": "positive", "sSubStatus": "01"},
        {"iNodeIndexFrom": 3, "iNodeIndexTo": 5, "sStatus": "positive"}],
      "aInlineVariant": [{"sProcessVariant": "GO", "oDetail": "none"},
        {"sProcessVariant": "ON", "oDetail": {"DATASTORES": [{"DATASTORE": "zbin"}]}}]})"};
    const Chain& chain = files->all<Chain>().at(0);
    CHECK(chain.name.name == "ZPC_SAVED");
    CHECK(links_of(chain) == "GO=L L=IF IF>01ON ");
    CHECK(chain.dangling_links.at(0).missing_id == "5");
    CHECK(chain.nodes[3].activated.at(0).name.name == "ZBIN");
    CHECK_FALSE(chain.nodes[3].activates_more);
    CHECK(chain.nodes[4].activated.empty());
    CHECK(chain.nodes[4].is_skipped);
}

TEST_CASE("an export without steps or events is no empty chain", "[bw]") {
    const Downloads files{R"({"bActive": true, "sVariantDescription": "Bins", "aExecutionOption": []})",
                          "CHAIN_ID,TYPE,VARIANTE\nZPC,TRIGGER,GO\n"};
    CHECK_FALSE(files->all<Chain>().at(0).has_topology);
    CHECK_FALSE(files->all<Chain>().at(1).has_topology);
}

TEST_CASE("RSPCCHAIN is linked by its events, with one node for a collector", "[bw]") {
    const Downloads files{
        "CHAIN_ID;OBJVERS;TYPE;VARIANTE;EVENTP_START;EVENTP_GREEN;EVENTP_RED;GREEN_EQ_RED\n"
        "ZPC;A;TRIGGER;GO;OUTSIDE;E1;;\nZPC;A;DTP_LOAD;A;E1;E2;E3;\nZPC;A;DTP_LOAD;B;E1;E4;;X\n"
        "ZPC;A;AND;BOTH;E2;E5;;\nZPC;A;AND;BOTH;E4;E5;;\nZPC;A;ABAP;MAIL;E3;;;\nZPC;A;CHAIN;NEXT;E5;;;\n"
        "ZPC;A;ABAP;LOST;E9;;;\nZPC;M;ABAP;DRAFT;E5;;;\n"};
    const Chain& chain = files->all<Chain>().at(0);
    CHECK(chain.nodes.size() == 7);
    CHECK(links_of(chain) == "GO=A GO=B A>BOTH B=BOTH A!MAIL BOTH=NEXT ");
    REQUIRE(chain.dangling_links.size() == 1);
    CHECK(chain.dangling_links[0].missing_id == "E9");
}

TEST_CASE("a process chain's duration comes from the process log", "[bw]") {
    const Sandbox sandbox;
    sandbox.write("loadlint.toml", "[[schedule]]\nobject = \"ZPC\"\nevery = \"30m\"\n");
    const auto message = [&] {
        return sandbox.reported("findings", "message", {"--select", "schedule-shorter-than-run"}).at(0);
    };
    SECTION("through the chain's steps") {
        sandbox.write("chain.csv",
                      "CHAIN_ID,TYPE,VARIANTE,EVENTP_START,EVENTP_GREEN,EVENTP_RED\n"
                      "ZPC,TRIGGER,ZPC,,E1,\nZPC,DTP_LOAD,DTP_1,E1,E2,\nZPC,ADSOACT,ON,E2,,\n");
        sandbox.write("steps.csv",
                      "LOG_ID,TYPE,VARIANTE,STATE,STARTTIMESTAMP,ENDTIMESTAMP\n"
                      "L1,TRIGGER,ZPC,F,20240506060000.0000000,20240506060000.5000000\n"
                      "L1,DTP_LOAD,DTP_1,G,20240506060001.0000000,20240506062501.0000000\n"
                      "L1,ADSOACT,ON,G,20240506062501.0000000,20240506063501.0000000\n");
        CHECK(contains(message(), "longest path takes 35 min"));
    }
    SECTION("or from a log that names the chain") {
        sandbox.write("steps.csv",
                      "CHAIN_ID,LOG_ID,TYPE,VARIANTE,STATE,STARTTIMESTAMP,ENDTIMESTAMP\n"
                      "ZPC,L1,ADSOACT,ON,G,20240506063000,20240506064000\n"
                      "ZPC,L1,DTP_LOAD,DTP_1,G,20240506060000,20240506062500\n"
                      "ZPC,L2,DTP_LOAD,DTP_1,R,20240507060000,20240507092500\n");
        CHECK(contains(message(), "runs take 40 min (median of 1 run)"));
    }
}

TEST_CASE("a job's schedule is its released row", "[bw][jobs]") {
    const Downloads files{
        "JOBNAME,STRTDATE,STRTTIME,ENDDATE,ENDTIME,PRDMINS,PRDHOURS,PERIODIC,STATUS\n"
        "Z_A,20240506,235000,20240507,001000,15,0,X,F\nZ_A,,,,,30,1,X,S\n"
        "Z_B,20240506,080000,20240506,080100,5,0,X,F\nZ_C,,,,,5,0,X,P\nZ_D,,,,,0,0,,S\n"
        "Z_E,,,,,5,0,X,S\nZ_E,,,,,0,2,X,S\n"};
    const std::vector<Schedule>& schedules = files->all<Schedule>();
    REQUIRE(schedules.size() == 5);
    CHECK(std::get<PeriodTiming>(schedules[0].timing).every == 90min);
    CHECK(schedules[0].state == ScheduleState::enabled);
    CHECK(schedules[1].state == ScheduleState::disabled);
    CHECK(schedules[2].state == ScheduleState::never_enabled);
    CHECK(schedules[3].task.activity != schedules[4].task.activity);
    CHECK(files->all<RunHistory>().at(0).runs.at(0).duration() == 20min);
}

TEST_CASE("a DTP's load is joined from the tables of BW 7.x", "[bw]") {
    const Downloads files{
        ("DTP,OBJVERS,SRC,SRCTP,TGT,TGTTP,UPDMODE\nDTP_FULL,A,ZIN,ODSO,ZBIN,ODSO,F\nDTP_MOVING,A,ZIN,ODSO,ZBIN,ODSO,F\n"
         "DTP_BARE,A,ZIN,ODSO,ZBIN,ODSO,F\nDTP_COUNT,A,ZIN,ODSO,ZCOUNT,ODSO,D\n"),
        R"([{"dtp": "DTP_FULL", "objvers": "A"}, {"dtp": "DTP_MOVING", "objvers": "A", "dynamic": [{"field": "D"}]}])",
        "TRANID,SOURCETYPE,SOURCENAME,TARGETTYPE,TARGETNAME\nT1,ODSO,ZIN,ODSO,ZBIN\nT2,ODSO,ZIN,ODSO,ZCOUNT\n",
        "TRANID,RULEID,RULETYPE,AGGR\nT1,1,DIRECT,SUM\nT2,1,CONSTANT,SUM\n",
        "TRANID,RULEID,PARAMTYPE,FIELDNM\nT1,1,0,ANZLE\nT1,1,1,ZUNITS\nT2,1,1,ZLOADS\n",
        "ODSOBJECT,IOBJNM,KEYFLAG\nZBIN,ZBIN_ID,X\n"};
    CHECK(files.target_of("DTP_FULL").mode == WriteMode::sum);
    CHECK(files.target_of("DTP_FULL").extraction == Extraction::full);
    CHECK(files.target_of("DTP_MOVING").extraction == Extraction::moving_window);
    CHECK(files.target_of("DTP_BARE").extraction == Extraction::unknown);
    CHECK(files.target_of("DTP_COUNT").mode == WriteMode::upsert);

    const LoadTarget& mapped = files.target_of("T1");
    CHECK(mapped.mappings.at(0).target.name == "ZUNITS");
    CHECK(mapped.definition->column("ZBIN_ID")->is_key);
    CHECK_FALSE(mapped.fills_unmapped_columns);
}

}  // namespace loadlint::test
