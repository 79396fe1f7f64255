#include "ide/hover/hover.h"

#include "ide/asked_project.h"
#include "ide/hover/cron_words.h"
#include "support/catch.h"

namespace loadlint::test {
namespace {

std::string hover_in(const std::string& path, const std::string& text, const Texts& files = shop) {
    const AskedProject project(files, path, text);
    const Instant now = std::chrono::sys_days{std::chrono::year{2030} / 3 / 29};
    const std::optional<ide::Hover> hover = ide::hover_at(*project.file, project.offset, now);
    return hover ? fmt::format("{}\n{}", hover->code, fmt::join(hover->notes, "\n")) : "";
}

}  // namespace

TEST_CASE("hovers", "[ide]") {
    std::string all;
    for (const char* statement :
         {"SELECT ^ID FROM ORDERS;", "SELECT ^PLACED FROM ALL_ORDERS;", "SELECT 1 FROM ^ORDERS;",
          "SELECT 1 FROM ^CUSTOMERS;", "SELECT 1 FROM ^FAR;", "SELECT ^b.ID FROM BUYERS b;",
          "SELECT 1 FROM :^lt_towns;", "SELECT :^iv_town FROM DUMMY;", "CALL ^PLACE(1, ?);",
          "SELECT ^ADD_DAYS(CURRENT_DATE, 1) FROM DUMMY;",
          "BEGIN DECLARE t TIMESTAMP = UTCTOLOCAL(CURRENT_UTCTIMESTAMP, 'Asia/Tokyo'); SELECT :^t FROM DUMMY; END;",
          "BEGIN DECLARE t TIMESTAMP; SELECT MAX(PLACED) INTO t FROM ORDERS; SELECT :^t FROM DUMMY; END;",
          "UPDATE ORDERS SET PLACED = CURRENT_TIMESTAMP WHERE ^PLACED IS NULL;", "SELECT ^NOTHING FROM ORDERS;"})
        all += fmt::format("> {}\n{}\n\n", statement, hover_in("WORK.hdbprocedure", in_procedure(statement)));
    check_snapshot("testdata/editor/hovers.txt", all);
}

TEST_CASE("a hover shows a configured zone at the column's definition", "[ide]") {
    CHECK(hover_in("T.hdbtable", "COLUMN TABLE T (^SEEN TIMESTAMP)",
                   {{"loadlint.toml", "[time-zones]\n\"T.SEEN\" = \"Europe/Lisbon\"\n"}})
              .ends_with("Time zone: Europe/Lisbon time."));
}

TEST_CASE("a cron's hover gives its next starts, across a change of the clocks", "[ide]") {
    CHECK(hover_in("schedules.csv",
                   "SPACE_ID,OBJECT_ID,APPLICATION_ID,ACTIVITY,CRON,FREQUENCY,TZ_NAME\n"
                   "FIN,TC_LEDGER,TASK_CHAINS,RUN_CHAIN,30 ^2 * * *,,Europe/Berlin\n") ==
          "\nAt 02:30, every day.\n"
          "Next starts (Europe/Berlin): Fri 2030-03-29 02:30, Sat 2030-03-30 02:30, Sun 2030-03-31 03:00.");
    CHECK(hover_in("J.hdbschedulerjob", "SCHEDULER JOB J CRON '* * * ^mon 4 0 0' ENABLE PROCEDURE PLACE")
              .starts_with("\nAt 04:00, on Monday.\nNext starts (if the server runs on UTC): Mon 2030-04-01 04:00"));
}

TEST_CASE("crons in words", "[ide]") {
    const std::pair<std::string_view, std::string_view> cases[] = {
        {"*/15 * * * *", "Every 15 minutes"},
        {"5 * * * *", "Every hour, at minute 5"},
        {"0 */2 * * *", "Every 2 hours, at minute 0"},
        {"*/7 8-17 * * 1-5",
         "At minute 0, 7, 14, 21, 28, 35, 42, 49 and 56, in the hours 8 to 17, on Monday to Friday"},
        {"0 6,18 1 1,7 *", "At 06:00 and 18:00, on day 1 of the month, in January and July"},
        {"0 0 30 2 *", "Never"},
        {"2031 * -1 * 23 59 30", "At 23:59:30, on the last day of the month, in 2031"},
        {"* * * * * * */10", "Every 10 seconds"},
    };
    for (const auto& [text, words] : cases) {
        const CronDialect dialect = std::ranges::count(text, ' ') > 4 ? CronDialect::hana : CronDialect::five_fields;
        CHECK(ide::in_words(std::get<Cron>(parse_cron(text, dialect))) == words);
    }
}

}  // namespace loadlint::test
