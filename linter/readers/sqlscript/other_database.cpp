#include "readers/sqlscript/other_database.h"

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "readers/sqlscript/parse/scanner.h"
#include "source/text.h"

namespace loadlint::sqlscript {
namespace {

enum class Database : std::uint8_t { sql_server, oracle, postgresql, mysql, hana };
constexpr std::array<std::string_view, 4> database_names{"SQL Server", "Oracle", "PostgreSQL", "MySQL"};

/// Tokens in a row that one database has and the others lack. `^` and `$` are the start and end of a line, `_` is any
/// token, and a word that ends in `*` is the start of a token.
struct Marks {
    Database database;
    /// Nobody writes these by habit, so one is enough.
    std::string_view decisive;
    std::string_view telling;
};

/// Functions, and the forms that `foreign-dialect` names, are left out: they are what people bring along to HANA.
constexpr Marks all_marks[] = {
    {Database::hana,
     "LANGUAGE SQLSCRIPT|COLUMN TABLE|FROM DUMMY|FROM \"DUMMY\"|SYS.DUMMY|DO BEGIN|UPSERT|SECONDDATE|SQL_ERROR_CODE|"
     "CURRENT_UTCTIMESTAMP|\"_SYS_BIC\"*",
     ""},
    {Database::sql_server,
     "SET NOCOUNT|SET ANSI_NULLS|SET QUOTED_IDENTIFIER|SET IDENTITY_INSERT|CREATE OR ALTER|[ DBO ]|^ USE [|CREATE PROC|"
     "ALTER PROC",
     "^ GO $|DECLARE @|SET @|= @|, @|( @|@ @|DBO.*|. [|FROM [|JOIN [|TABLE [|INTO [|UPDATE [|AS [|NOLOCK|IDENTITY ( 1|"
     "( MAX )|BEGIN TRY|BEGIN TRAN|BEGIN TRANSACTION|CLUSTERED|NONCLUSTERED|DATETIME2|UNIQUEIDENTIFIER|RAISERROR|"
     "^ PRINT|CROSS APPLY|OUTER APPLY|OBJECT_ID (|EXEC SP_*|FOR BROWSE|FOR XML PATH"},
    {Database::oracle, "REPLACE PACKAGE|CREATE PACKAGE|SET SERVEROUTPUT|SET DEFINE|EDITIONABLE|NONEDITIONABLE",
     "^ / $|VARCHAR2|NVARCHAR2|NUMBER (|% TYPE|% "
     "ROWTYPE|DBMS_OUTPUT.*|RAISE_APPLICATION_ERROR|PLS_INTEGER|SYS_REFCURSOR|"
     "FROM DUAL|( + )|BULK COLLECT|PCTFREE|IS BEGIN|) RETURN _ IS|^ PRAGMA|^ SPOOL|^ PROMPT"},
    {Database::postgresql, "LANGUAGE PLPGSQL|LANGUAGE 'PLPGSQL'|CREATE EXTENSION|SET SEARCH_PATH|PG_CATALOG.*|DO $$",
     "AS $$|$BODY$|SERIAL PRIMARY*|SERIAL NOT*|BIGSERIAL|JSONB|BYTEA|TIMESTAMPTZ|TIME "
     "ZONE|::TEXT|::INT*|::NUMERIC|::DATE|"
     "::REGCLASS|::CHARACTER|ON CONFLICT|RAISE NOTICE|RAISE EXCEPTION|ILIKE|FROM STDIN|TABLE IF NOT EXISTS"},
    {Database::mysql, "ENGINE = INNODB|ENGINE = MYISAM|^ DELIMITER|LOCK TABLES",
     "TABLE `|INTO `|FROM `|EXISTS `|` . `|` ,|AUTO_INCREMENT|UNSIGNED|DEFAULT CHARSET|ON DUPLICATE KEY|^ USE|"
     "TABLE IF NOT EXISTS|ENUM ("},
};

struct Mark {
    Database database;
    bool is_decisive;
    bool starts_line;
    std::vector<std::string_view> words;
};

/// By the first byte of their first word.
const std::multimap<char, Mark>& marks() {
    static const auto by_first_byte = [] {
        std::multimap<char, Mark> result;
        for (const Marks& group : all_marks) {
            for (const bool is_decisive : {true, false}) {
                for (const std::string_view text : split(is_decisive ? group.decisive : group.telling, '|')) {
                    const bool starts_line = text.starts_with('^');
                    const Mark mark{group.database, is_decisive, starts_line,
                                    words_of(text.substr(starts_line ? 1 : 0))};
                    if (!mark.words.empty()) result.emplace(mark.words[0][0], mark);
                }
            }
        }
        return result;
    }();
    return by_first_byte;
}

bool is_line_break(char c) {
    return c == '\n' || c == '\r';
}

bool is_first_in_line(std::string_view text, std::size_t at) {
    while (at > 0 && (text[at - 1] == ' ' || text[at - 1] == '\t')) --at;
    return at == 0 || is_line_break(text[at - 1]);
}

bool stands_at(const Mark& mark, List<Token> tokens, std::string_view text) {
    for (std::size_t i = 0; i < mark.words.size(); ++i) {
        if (i == tokens.size()) return false;
        const std::string_view wanted = mark.words[i];
        const std::string_view found = tokens[i].span.in(text);
        const bool fits = wanted == "$"           ? found.empty() || is_first_in_line(text, tokens[i].span.begin)
                          : wanted.ends_with('*') ? found.starts_with(wanted.substr(0, wanted.size() - 1))
                                                  : wanted == "_" || wanted == found;
        if (!fits) return false;
    }
    return !mark.starts_line || is_first_in_line(text, tokens[0].span.begin);
}

}  // namespace

std::string_view other_database_of(std::string_view script, Arena& arena) {
    const std::string_view text = fold(script, arena);
    Scanner scanner(text, false);
    std::map<const Mark*, int> counts;
    std::vector<Token> tokens;
    do {
        scanner.scan_statement(tokens);
        for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
            const auto [first, last] = marks().equal_range(text[tokens[i].span.begin]);
            for (auto entry = first; entry != last; ++entry) {
                if (!stands_at(entry->second, List<Token>(tokens).subspan(i), text)) continue;
                if (entry->second.database == Database::hana) return {};
                ++counts[&entry->second];
            }
        }
    } while (tokens.back().code != Tok::end_of_input);

    // One slip can fit two marks, as `SET @a = @b` does. What is written three times is no slip.
    constexpr int plain = 3;
    std::array<int, database_names.size()> scores{};
    for (const auto& [mark, count] : counts)
        scores[static_cast<std::size_t>(mark->database)] += mark->is_decisive ? 2 * plain : std::min(count, plain);
    const auto* best = std::ranges::max_element(scores);
    return *best >= plain ? database_names[static_cast<std::size_t>(best - scores.begin())] : std::string_view{};
}

}  // namespace loadlint::sqlscript
