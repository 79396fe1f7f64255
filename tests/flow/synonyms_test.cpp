#include "support/catch.h"
#include "support/sandbox.h"

namespace loadlint::test {

TEST_CASE("a watermark may be advanced through a synonym", "[flow]") {
    const Sandbox sandbox;
    sandbox.write("load.sql", R"(CREATE PROCEDURE LOAD_SALES AS BEGIN
        DECLARE SINCE TIMESTAMP;
        SELECT LOADED_UNTIL INTO SINCE FROM LOAD_STATE;
        INSERT INTO SALES SELECT * FROM STAGED_SALES WHERE CHANGED_AT > :SINCE;
        UPDATE LOAD_STATE SET LOADED_UNTIL = :SINCE;
    END;)");
    sandbox.write("advance.sql", "UPDATE PROGRESS SET LOADED_UNTIL = CURRENT_TIMESTAMP;");
    CHECK(sandbox.findings({"--select", "watermark-not-advanced"}).size() == 1);
    sandbox.write("names.sql", "CREATE SYNONYM PROGRESS FOR LOAD_STATE;");
    CHECK(sandbox.findings({"--select", "watermark-not-advanced"}).empty());
}

TEST_CASE("what a procedure does is known to those who call it through a synonym", "[flow]") {
    const Sandbox sandbox;
    sandbox.write("wait.sql", R"(CREATE PROCEDURE AWAIT_BATCH AS BEGIN
        DECLARE WAITING INT = 1;
        WHILE :WAITING > 0 DO
            CALL OPEN_BATCHES(WAITING);
        END WHILE;
    END;
    CREATE PROCEDURE COUNT_BATCHES (OUT N INT) AS BEGIN SELECT COUNT(*) INTO N FROM BATCHES; END;)");
    CHECK(sandbox.findings({"--select", "unbounded-wait-loop"}).empty());
    sandbox.write("names.sql", "CREATE SYNONYM OPEN_BATCHES FOR COUNT_BATCHES;");
    CHECK(sandbox.findings({"--select", "unbounded-wait-loop"}).size() == 1);
}

}  // namespace loadlint::test
