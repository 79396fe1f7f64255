#include "analysis/taint/taint.h"

#include <fmt/format.h>

#include <random>

#include "support/catch.h"
#include "support/read_sql.h"

namespace loadlint::test {

TEST_CASE("an escape is safe exactly between its own quotes, however the text is cut up", "[flow]") {
    std::mt19937 random(7);
    for (int round = 0; round < 100; ++round) {
        std::string steps;
        char open = 0;
        for (std::size_t pieces = random() % 6; pieces > 0; --pieces) {
            const char c = "'\"x"[random() % 3];
            steps += fmt::format("T = :T || '{}';\n", std::string(c == '\'' ? 2 : 1, c));
            if (c != 'x') open = open == 0 ? c : open == c ? '\0' : open;
        }
        const bool is_single = random() % 2 == 0;
        const ReadSql sql(fmt::format(
            "CREATE PROCEDURE P (IN V NCLOB) AS BEGIN DECLARE T NCLOB = '';\n{} EXEC :T || ESCAPE_{}_QUOTES(:V); END;",
            steps, is_single ? "SINGLE" : "DOUBLE"));
        const auto procedure = std::ranges::find(sql.file.routines, RoutineKind::procedure, &Routine::kind);
        REQUIRE(procedure != sql.file.routines.end());
        INFO(sql.text);
        CHECK(find_tainted_statements(*procedure, sql.file.id).empty() == (open == (is_single ? '\'' : '"')));
    }
}

}  // namespace loadlint::test
