#include <algorithm>
#include <string>
#include <vector>

#include "analysis/effects/summaries.h"
#include "checks/registry.h"
#include "checks/rule.h"
#include "model/load.h"
#include "semantic/symbol_index.h"
#include "support/catch.h"
#include "support/read_sql.h"

namespace loadlint::test {
namespace {

/// A load of a kind that no reader gives, so that the rule has nothing to go by but its fields.
Load appending_load() {
    Load load{{Product::hana, {}, "FILL_FARES"}, {}, "flow"};
    load.repeated_by = RepeatedBy::code;
    load.targets.push_back(
        {.table = {{Product::hana, {}, "FARES"}}, .extraction = Extraction::full, .mode = WriteMode::append});
    return load;
}

/// What duplicate-rows-on-rerun says of `load`, in a project with this SQL.
std::string verdict_on(const Load& load, const std::string& code, std::string_view key = "") {
    ReadSql sql("CREATE TABLE FARES (ID INT " + std::string(key) + ");\n" + code);
    collect_summaries(sql.file, sql.file.facts);
    sql.file.facts.add(load);
    ProjectFile file{sql.file.path, {}, &sql.settings, &sql.file.facts};
    file.definitions = &sql.file.definitions;
    const Project definitions({file});
    const SymbolIndex symbols(definitions);

    std::vector<Finding> findings;
    std::vector<NotChecked> gaps;
    const RuleEntry& entry = *std::ranges::find(all_rules(), "duplicate-rows-on-rerun", &RuleEntry::name);
    Report report(entry.name, findings, gaps);
    entry.rule->check_project(Project({file}, &symbols), report);
    if (findings.empty()) return gaps.empty() ? "quiet" : "not checked";
    return findings.at(0).level == Level::note ? "note" : "warning";
}

std::string procedure(const std::string& name, const std::string& body) {
    return "CREATE PROCEDURE " + name + " AS BEGIN " + body + " END;\n";
}

const std::string nightly = "CREATE SCHEDULER JOB J CRON '* * * * 3 0 0' ENABLE PROCEDURE NIGHT;";

}  // namespace

TEST_CASE("a rerun's harm follows from what a load states", "[loads]") {
    Load load = appending_load();
    const std::string scheduled = procedure("NIGHT", "CALL FILL_FARES();") + nightly;
    CHECK(verdict_on(load, scheduled) == "warning");
    CHECK(verdict_on(load, scheduled, "PRIMARY KEY") == "note");
    load.targets[0].mode = WriteMode::upsert;
    CHECK(verdict_on(load, scheduled) == "warning");
    CHECK(verdict_on(load, scheduled, "PRIMARY KEY") == "quiet");
    load.targets[0].mode = WriteMode::unknown;
    CHECK(verdict_on(load, scheduled) == "not checked");
    load.targets[0].extraction = Extraction::moving_window;
    CHECK(verdict_on(load, scheduled) == "quiet");
}

TEST_CASE("the routines that start a load decide whether it is rerun unprepared", "[loads]") {
    const Load load = appending_load();
    const std::string step = procedure("STEP", "CALL FILL_FARES();");
    const auto night = [&](const std::string& body) { return step + procedure("NIGHT", body) + nightly; };
    CHECK(verdict_on(load, "") == "note");
    CHECK(verdict_on(load, step) == "note");
    CHECK(verdict_on(load, night("CALL STEP();")) == "warning");
    CHECK(verdict_on(load, night("DELETE FROM FARES; CALL STEP();")) == "quiet");
    CHECK(verdict_on(load, night("CALL STEP(); DELETE FROM FARES WHERE ID < 0;")) == "warning");
    CHECK(verdict_on(load, procedure("WIPE", "TRUNCATE TABLE FARES;") + night("CALL WIPE(); CALL STEP();")) == "quiet");
    CHECK(verdict_on(load, night("CALL ELSEWHERE(); CALL STEP();")) == "not checked");
}

}  // namespace loadlint::test
