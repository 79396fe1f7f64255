// Small projects in which exactly the lines that end in "--!" mix time zones.
#include <fmt/format.h>

#include <random>

#include "source/text.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace loadlint::test {
namespace {

/// The column `U.AT_U` is in UTC and `L.AT_L` in the server's zone. `X` has no writer.
constexpr std::string_view writers =
    "UPDATE U SET AT_U = CURRENT_UTCTIMESTAMP;\nUPDATE L SET AT_L = CURRENT_TIMESTAMP;\n";

void check_marks(std::string_view sql, std::string_view settings = "") {
    const Sandbox sandbox;
    sandbox.write("loadlint.toml", settings);
    sandbox.write("a_writers.sql", writers);
    sandbox.write("case.sql", sql);
    std::vector<std::string> marked;
    std::size_t number = 0;
    for (const std::string_view line : split(sql, '\n')) {
        ++number;
        if (line.ends_with("--!")) marked.push_back(fmt::format("case.sql:{} watermark-timezone-mismatch", number));
    }
    std::vector<std::string> found = sandbox.findings({"--select", "watermark-timezone-mismatch,syntax-error"});
    for (std::string& finding : found) finding.erase(finding.rfind(':'), finding.find(' ') - finding.rfind(':'));
    CHECK(found == marked);
}

}  // namespace

TEST_CASE("zones follow expressions", "[zones]") {
    check_marks(R"(
        SELECT 1 FROM U WHERE AT_U > ADD_MONTHS(CAST(NOW() AS SECONDDATE), -1); --!
        SELECT 1 FROM U WHERE TO_VARCHAR(AT_U, 'YYYYMMDD') = TO_DATS(CURRENT_DATE); --!
        SELECT 1 FROM U WHERE TO_VARCHAR(AT_U, 'YYYY') = TO_VARCHAR(CURRENT_DATE, 'YYYY');
        SELECT 1 FROM U WHERE AT_U > TO_TIMESTAMP(CURRENT_DATE || ' 06:00:00'); --!
        SELECT 1 FROM U WHERE AT_U > (SELECT COALESCE(MAX(AT_L), '2001-01-01') FROM L); --!
        SELECT 1 FROM U WHERE AT_U > (SELECT COALESCE(MAX(AT_X), NOW()) FROM X);
        SELECT 1 FROM U WHERE AT_U > CASE WHEN N = 1 THEN NOW() ELSE NULL END; --!
        SELECT 1 FROM U WHERE AT_U > CASE N WHEN 1 THEN NOW() ELSE CURRENT_UTCDATE END;
        SELECT 1 FROM U WHERE AT_U IN (SELECT AT_L FROM L); --!
        SELECT 1 FROM U WHERE (N, AT_U) IN (SELECT N, AT_L FROM L); --!
        SELECT 1 FROM U JOIN L ON AT_U = AT_L; --!
        SELECT 1 FROM U JOIN L ON UTCTOLOCAL(AT_U) = AT_L;
        SELECT GREATEST(AT_U, CURRENT_TIMESTAMP) FROM U; --!
        SELECT MAX(AT_U) AS LATEST FROM U GROUP BY N HAVING LATEST < NOW(); --!
    )");
}

TEST_CASE("zones follow columns through queries", "[zones]") {
    check_marks(R"(
        SELECT 1 FROM (SELECT AT_U AS B FROM U) WHERE B > NOW(); --!
        SELECT 1 FROM (SELECT AT_L AS AT_U FROM L) U WHERE AT_U > NOW();
        SELECT 1 FROM (SELECT * FROM (SELECT U.* FROM U, L)) S WHERE S.AT_U > NOW(); --!
        WITH C (B) AS (SELECT AT_U FROM U) SELECT 1 FROM C WHERE B > NOW(); --!
        WITH U AS (SELECT * FROM X) SELECT 1 FROM U WHERE AT_U > NOW();
        SELECT 1 FROM (SELECT AT_U FROM U UNION SELECT CURRENT_UTCDATE FROM DUMMY) WHERE AT_U > NOW(); --!
        SELECT 1 FROM (SELECT AT_U FROM U UNION SELECT AT_X FROM X) WHERE AT_U > NOW();
        SELECT 1 FROM (SELECT AT_U FROM U EXCEPT SELECT AT_X FROM X) WHERE AT_U > NOW(); --!
        SELECT 1 FROM U WHERE EXISTS (SELECT 1 FROM X WHERE AT_U > NOW());
        CREATE TABLE KNOWN (N INT);
        SELECT 1 FROM U WHERE EXISTS (SELECT 1 FROM KNOWN WHERE AT_U > NOW()); --!
    )");
}

TEST_CASE("a cursor's query sees the values from before its loop", "[zones]") {
    check_marks(R"(
        CREATE PROCEDURE P AS BEGIN
            DECLARE SINCE TIMESTAMP;
            DECLARE CURSOR C (UPTO TIMESTAMP) FOR SELECT AT_U FROM U
                WHERE AT_U > :SINCE --!
                AND AT_U < :UPTO; --!
            SINCE = NOW();
            FOR R AS C(NOW()) DO
                SINCE = R.AT_U;
            END FOR;
            SELECT 1 FROM U WHERE AT_U > :SINCE;
        END;
    )");
}

TEST_CASE("zones follow synonyms", "[zones]") {
    check_marks(R"(
        CREATE SYNONYM CHANGES FOR U;
        CREATE SYNONYM OTHERS FOR X;
        CREATE FUNCTION WALL_CLOCK RETURNS T TIMESTAMP AS BEGIN T = NOW(); END;
        CREATE SYNONYM CLOCK FOR WALL_CLOCK;
        SELECT 1 FROM CHANGES WHERE AT_U > NOW(); --!
        SELECT 1 FROM OTHERS WHERE AT_U > NOW();
        SELECT 1 FROM U WHERE AT_U > CLOCK(); --!
    )");
}

TEST_CASE("zones follow writes and views", "[zones]") {
    check_marks(R"(
        CREATE VIEW V0 AS SELECT *, CURRENT_UTCTIMESTAMP AS SEEN FROM X;
        SELECT 1 FROM V0 WHERE SEEN > NOW(); --!
        CREATE VIEW V1 AS SELECT * FROM U;
        CREATE VIEW V2 (B) AS SELECT AT_U FROM V1;
        SELECT 1 FROM V2 WHERE B > NOW(); --!
        CREATE TABLE T1 (N INT, B TIMESTAMP);
        INSERT INTO T1 SELECT 1, AT_U FROM U;
        CREATE TABLE T2 (M INT, C TIMESTAMP);
        INSERT INTO T2 SELECT * FROM T1;
        SELECT 1 FROM T2 WHERE C > NOW(); --!
        INSERT INTO T3 (N, B, LOADED) SELECT X.*, CURRENT_UTCTIMESTAMP FROM X;
        SELECT 1 FROM T3 WHERE LOADED > NOW(); --!
        SELECT 1 FROM T3 WHERE B > NOW();
        UPDATE T4 SET (B, C) = (SELECT AT_U, AT_L FROM U, L);
        SELECT 1 FROM T4 WHERE B > NOW(); --!
        SELECT 1 FROM T4 WHERE C > NOW();
        UPDATE A SET B = CURRENT_UTCDATE FROM T5 A;
        UPDATE T5 SET B = (SELECT AT_X FROM X);
        SELECT 1 FROM T5 WHERE B > NOW(); --!
        CREATE TABLE T6 AS (SELECT AT_U AS B FROM U);
        SELECT 1 FROM T6 WHERE B > NOW(); --!
        INSERT INTO T7 (B) SELECT AT_U FROM U
            UNION ALL SELECT AT_L FROM L; --!
        SELECT 1 FROM T7 WHERE B > NOW();
        INSERT INTO NOTES (LINE) VALUES ('from ' || NOW());
        INSERT INTO NOTES (LINE) VALUES ('to ' || CURRENT_UTCTIMESTAMP);
    )");
}

TEST_CASE("a temporary table's columns are those that its own routine gives it", "[zones]") {
    check_marks(R"(
        CREATE PROCEDURE P () AS BEGIN
            CREATE LOCAL TEMPORARY TABLE #T (A TIMESTAMP, B TIMESTAMP);
            INSERT INTO #T SELECT AT_L, AT_U FROM L, U;
            SELECT 1 FROM #T WHERE A > NOW();
            SELECT 1 FROM #T WHERE B > NOW(); --!
        END;
        CREATE PROCEDURE Q () AS BEGIN
            CREATE LOCAL TEMPORARY TABLE #T (B TIMESTAMP, A TIMESTAMP);
            INSERT INTO #T VALUES (NOW(), CURRENT_UTCTIMESTAMP);
            SELECT 1 FROM #T WHERE B > NOW();
            SELECT 1 FROM #T WHERE A > NOW(); --!
        END;
        CREATE PROCEDURE R () AS BEGIN
            CREATE LOCAL TEMPORARY TABLE #T (A TIMESTAMP, B TIMESTAMP);
            DROP TABLE #T;
            CREATE LOCAL TEMPORARY TABLE #T (B TIMESTAMP, A TIMESTAMP);
            INSERT INTO #T VALUES (CURRENT_UTCTIMESTAMP, NOW());
            SELECT 1 FROM #T WHERE A > NOW();
        END;
    )");
}

TEST_CASE("a bare name means no one table if any code names it in two schemas", "[zones]") {
    const std::string use = "UPDATE ONE.T SET A = CURRENT_UTCTIMESTAMP;\nSELECT 1 FROM T WHERE A > NOW();";
    check_marks(use + " --!");
    check_marks(use + "\nSELECT 1 FROM OTHER.T WHERE N > M;");
}

TEST_CASE("defaults and triggers write columns", "[zones]") {
    check_marks(R"(
        CREATE TABLE D (N INT DEFAULT 0, B TIMESTAMP DEFAULT CURRENT_UTCTIMESTAMP NOT NULL, C TIMESTAMP);
        SELECT 1 FROM D WHERE B > NOW(); --!
        CREATE TRIGGER STAMP BEFORE UPDATE ON D REFERENCING NEW ROW FRESH FOR EACH ROW BEGIN
            FRESH.C = CURRENT_TIMESTAMP;
            IF :FRESH.B > NOW() THEN SIGNAL SQL_ERROR_CODE 10001; END IF; --!
        END;
        SELECT 1 FROM D WHERE C > CURRENT_UTCDATE; --!
    )");
}

TEST_CASE("a variable has the zone of the values that reach it", "[zones]") {
    check_marks(R"(
        CREATE PROCEDURE P (IN FLAG INT, IN OUTSIDE TIMESTAMP) AS BEGIN
            DECLARE V TIMESTAMP = NOW();
            DECLARE W TIMESTAMP;
            SELECT 1 FROM U WHERE AT_U > :V; --!
            SELECT 1 FROM U WHERE AT_U > V; --!
            CALL MISSING(:V);
            SELECT 1 FROM U WHERE AT_U > :V; --!
            IF :FLAG = 1 THEN V = LOCALTOUTC(:V); END IF;
            SELECT 1 FROM U, L WHERE AT_U > :V AND AT_L > :V;
            V = NOW();
            IF :FLAG = 2 THEN V = :OUTSIDE; RETURN; END IF;
            SELECT 1 FROM U WHERE AT_U > :V; --!
            CALL MISSING(V);
            SELECT 1 FROM U WHERE AT_U > :V;
            V = NOW();
            WHILE :FLAG > 2 DO
                SELECT 1 FROM U WHERE AT_U > :W; --!
                W = :V;
                V = ADD_DAYS(:V, 1);
            END WHILE;
            WHILE :FLAG > 3 DO
                SELECT 1 FROM U WHERE AT_U > :V;
                V = CURRENT_UTCTIMESTAMP;
            END WHILE;
            V = NOW();
            EXECUTE IMMEDIATE 'SELECT 1 FROM DUMMY' INTO V;
            SELECT 1 FROM U WHERE AT_U > :V;
        END;
    )");
}

TEST_CASE("zones follow table variables and cursors", "[zones]") {
    check_marks(R"(
        DO BEGIN
            DECLARE V TIMESTAMP;
            DECLARE KEPT TABLE (N INT, B TIMESTAMP);
            DECLARE CURSOR C FOR SELECT N, AT_U FROM U
                WHERE AT_U > :V; --!
            V = NOW();
            FOR R AS C DO
                IF :R.AT_U > NOW() THEN BREAK; END IF; --!
            END FOR;
            T = SELECT * FROM U;
            SELECT 1 FROM :T WHERE AT_U > NOW(); --!
            T = SELECT N, UTCTOLOCAL(AT_U) AS AT_U FROM :T;
            SELECT 1 FROM :T WHERE AT_U > NOW();
            SELECT 1 FROM :T, X WHERE AT_U > CURRENT_UTCDATE; --!
            INSERT INTO :KEPT SELECT * FROM :T;
            IF :KEPT.B[1] > CURRENT_UTCDATE THEN RETURN; END IF; --!
            INSERT INTO COPIED (N, B) SELECT * FROM :KEPT;
            SELECT 1 FROM COPIED WHERE B > CURRENT_UTCDATE; --!
        END;
        DO BEGIN
            DECLARE V TIMESTAMP;
            DECLARE CURSOR C FOR SELECT AT_U FROM U;
            OPEN C;
            FETCH C INTO V;
            IF :V > NOW() THEN CLOSE C; END IF; --!
        END;
    )");
}

TEST_CASE("zones follow calls, each call by itself", "[zones]") {
    check_marks(R"(
        CREATE FUNCTION EVE (T TIMESTAMP) RETURNS R TIMESTAMP AS BEGIN R = ADD_DAYS(:T, -1); END;
        CREATE FUNCTION EVE2 (T TIMESTAMP) RETURNS R TIMESTAMP AS BEGIN R = EVE(EVE(:T)); END;
        SELECT 1 FROM U WHERE AT_U > EVE2(NOW()); --!
        SELECT 1 FROM U WHERE AT_U > EVE2(CURRENT_UTCTIMESTAMP);
        SELECT 1 FROM U, X WHERE AT_U > EVE2(X.AT_X);
        CREATE FUNCTION LATEST () RETURNS TABLE (AT_U TIMESTAMP) AS BEGIN RETURN SELECT AT_U FROM U; END;
        SELECT 1 FROM LATEST() WHERE AT_U > NOW(); --!
        CREATE PROCEDURE GIVE (OUT T TABLE (B TIMESTAMP)) AS BEGIN T = SELECT AT_U AS B FROM U; END;
        CREATE PROCEDURE TAKE (IN T TABLE (B TIMESTAMP)) AS BEGIN
            SELECT 1 FROM :T WHERE B > NOW(); --!
        END;
        CREATE PROCEDURE SINCE (IN T TIMESTAMP) AS BEGIN
            SELECT 1 FROM U WHERE AT_U > :T; --!
        END;
        CREATE PROCEDURE SPAN (IN A TIMESTAMP, IN B TIMESTAMP) AS BEGIN
            SELECT 1 FROM DUMMY WHERE :A > :B;
            CALL SPAN(:A, :B);
        END;
        DO BEGIN
            CALL GIVE(GOT);
            CALL TAKE(:GOT);
            CALL SINCE(CURRENT_UTCDATE);
            CALL SINCE(CURRENT_DATE);
            CALL SPAN(NOW(), NOW());
            CALL SPAN(CURRENT_UTCDATE, CURRENT_UTCDATE);
        END;
        CREATE LIBRARY TIMES AS BEGIN
            PRIVATE VARIABLE BEGUN TIMESTAMP = CURRENT_UTCTIMESTAMP;
            PUBLIC PROCEDURE LATE () AS BEGIN
                SELECT 1 FROM L WHERE AT_L > :BEGUN; --!
            END;
        END;
    )");
}

TEST_CASE("offsets that are measured or added by hand raise no alarm", "[zones]") {
    check_marks(R"(
        CREATE PROCEDURE P (IN TZ_SECONDS INT, IN GRACE INT) AS BEGIN
            DECLARE A TIMESTAMP = CURRENT_UTCTIMESTAMP;
            DECLARE B TIMESTAMP = CURRENT_TIMESTAMP;
            DECLARE N INT = SECONDS_BETWEEN(:A, :B);
            DECLARE HOURS INT = 8;
            SELECT SECONDS_BETWEEN(AT_L, UTCTOLOCAL(AT_L, 'Asia/Tokyo')) FROM L;
            SELECT SECONDS_BETWEEN(AT_U, UTCTOLOCAL(AT_U)) FROM U;
            SELECT 1 FROM DUMMY WHERE CURRENT_DATE <> CURRENT_UTCDATE;
            SELECT 1 FROM U WHERE ADD_SECONDS(AT_U, :N) > NOW();
            SELECT 1 FROM U WHERE ADD_SECONDS(AT_U, :TZ_SECONDS) > NOW();
            SELECT 1 FROM U WHERE ADD_SECONDS(AT_U, :HOURS * 3600) > NOW();
            SELECT 1 FROM U WHERE ADD_SECONDS(AT_U, -5 * 60 * 60) > NOW();
            UPDATE L SET AT_L = ADD_SECONDS(CURRENT_UTCTIMESTAMP, 19800);
            SELECT 1 FROM U WHERE AT_U > ADD_SECONDS(NOW(), -:GRACE); --!
            SELECT 1 FROM U WHERE AT_U > ADD_SECONDS(NOW(), -7200); --!
            SELECT 1 FROM U WHERE AT_U > ADD_SECONDS(NOW(), -86400); --!
            N = SECONDS_BETWEEN(:A, CURRENT_TIMESTAMP); --!
        END;
    )");
    check_marks(R"(
        SELECT 1 FROM U WHERE AT_U > ADD_SECONDS(NOW(), -8 * 3600);
        SELECT 1 FROM U WHERE ADD_SECONDS(AT_U, 8 * 3600) > NOW();
        SELECT 1 FROM U WHERE ADD_SECONDS(AT_U, 5 * 3600) > NOW(); --!
    )",
                "server-time-zone = 'Asia/Shanghai'");
}

TEST_CASE("the settings name zones", "[zones]") {
    check_marks(R"(
        SELECT 1 FROM U WHERE AT_U > NOW() AND AT_U > LOCALTOUTC(AT_U);
        SELECT 1 FROM U WHERE AT_U > UTCTOLOCAL(NOW(), 'utc');
        SELECT LOCALTOUTC(NOW(), 'Europe/Oslo') FROM DUMMY; --!
    )",
                "server-time-zone = 'GMT'");
    check_marks(R"(
        SELECT 1 FROM X WHERE PARIS > NOW();
        SELECT 1 FROM X WHERE PARIS > CURRENT_UTCDATE; --!
        SELECT 1 FROM X WHERE PARIS > UTCTOLOCAL(CURRENT_UTCDATE, 'Europe/London'); --!
        SELECT 1 FROM S1.Y WHERE B > NOW(); --!
        SELECT 1 FROM S2.Y WHERE B > NOW();
        SELECT 1 FROM "shop.db::Z" WHERE "at" > NOW(); --!
        SELECT 1 FROM "shop.db::Z" WHERE "AT" > NOW();
        CREATE PROCEDURE P (IN T TIMESTAMP) AS BEGIN
            SELECT 1 FROM U WHERE AT_U > :T; --!
        END;
        CALL P(CURRENT_UTCTIMESTAMP); --!
    )",
                R"(server-time-zone = "Europe/Berlin"
                   [time-zones]
                   "x.paris" = "Europe/Paris"
                   "S1.Y.B" = "UTC"
                   "shop.db::Z.at" = "UTC"
                   "shop.db::Z.AT" = "Europe/Berlin"
                   "P.T" = "America/Denver")");
}

TEST_CASE("copies of a routine in two folders are not two writers", "[zones]") {
    const Sandbox sandbox;
    sandbox.write("old/STAMP.hdbprocedure", "PROCEDURE STAMP () AS BEGIN UPDATE T SET B = NOW(); END");
    sandbox.write("new/STAMP.hdbprocedure", "PROCEDURE STAMP () AS BEGIN UPDATE T SET B = CURRENT_UTCDATE; END");
    CHECK(sandbox.findings({"--select", "watermark-timezone-mismatch"}).empty());
}

TEST_CASE("long and doubling chains end", "[zones]") {
    std::string views = "CREATE VIEW V0 AS SELECT * FROM U;\n";
    std::string common = "WITH C0 AS (SELECT * FROM U)";
    std::string block = "DO BEGIN DECLARE V TIMESTAMP = NOW();\n";
    constexpr int length = 1200;
    for (int i = 1; i <= length; ++i) {
        views += fmt::format("CREATE VIEW V{} AS SELECT * FROM V{};\n", i, i - 1);
        common += fmt::format(", C{0} AS (SELECT * FROM C{1} UNION ALL SELECT * FROM C{1})\n", i, i - 1);
        block += "V = COALESCE(:V, :V);\n";
    }
    check_marks(views + fmt::format("SELECT 1 FROM V{} WHERE AT_U > NOW(); --!", length));
    check_marks(common + fmt::format("SELECT 1 FROM C{} WHERE AT_U > CURRENT_UTCDATE;", length));
    check_marks(block + "SELECT 1 FROM L WHERE AT_L > :V; END;");
}

TEST_CASE("straight code is reported exactly where a simulation finds two zones", "[zones]") {
    std::mt19937 random(7);
    for (int round = 0; round < 10; ++round) {
        std::string sql = "DO BEGIN DECLARE V0, V1, V2, V3 TIMESTAMP = NOW();\n";
        bool is_utc[4] = {};
        for (int step = 0; step < 40; ++step) {
            const std::size_t to = random() % 4;
            const std::size_t from = random() % 4;
            const std::size_t action = random() % 3;
            if (action == 0) {
                sql += fmt::format("SELECT ADD_DAYS(:V{}, 1) INTO V{} FROM DUMMY;\n", from, to);
                is_utc[to] = is_utc[from];
            } else if (action == 1) {
                sql += fmt::format("V{} = {}(:V{});\n", to, is_utc[from] ? "UTCTOLOCAL" : "LOCALTOUTC", from);
                is_utc[to] = !is_utc[from];
            } else {
                sql += fmt::format("IF :V{} < :V{} THEN COMMIT; END IF; {}\n", to, from,
                                   is_utc[to] == is_utc[from] ? "" : "--!");
            }
        }
        check_marks(sql + "END;");
    }
}

}  // namespace loadlint::test
