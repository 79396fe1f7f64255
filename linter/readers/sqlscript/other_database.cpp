#include "readers/sqlscript/other_database.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "readers/sqlscript/parse/excuses.h"
#include "readers/sqlscript/parse/lines.h"
#include "readers/sqlscript/parse/scanner.h"
#include "source/paths.h"
#include "source/text.h"

namespace loadlint::sqlscript {
namespace {

enum class Database : std::uint8_t {
    sql_server,
    oracle,
    postgresql,
    mysql,
    sqlite,
    iq,
    snowflake,
    bigquery,
    spark,
    cypher,
    hana
};
constexpr std::array<std::string_view, 10> database_names{
    "SQL Server", "Oracle", "PostgreSQL", "MySQL", "SQLite", "SAP IQ", "Snowflake", "BigQuery", "Spark SQL", "Cypher"};

/// Tokens in a row that one database has and the others lack. `^` and `$` are the start and end of a line, `_` is any
/// token, and a word that ends in `*` is the start of a token.
struct Marks {
    Database database;
    /// Nobody writes these by habit, so one is enough.
    std::string_view decisive;
    std::string_view telling;
    /// People bring these along to HANA, so they count only beside another mark.
    std::string_view habitual = {};
};

enum class Weight : std::uint8_t { decisive, telling, habitual };

constexpr Marks all_marks[] = {
    {Database::hana,
     "LANGUAGE SQLSCRIPT|COLUMN TABLE|FROM DUMMY|FROM \"DUMMY\"|SYS.DUMMY|DO BEGIN|UPSERT|SECONDDATE|SQL_ERROR_CODE|"
     "CURRENT_UTCTIMESTAMP|\"_SYS_BIC\"*",
     ""},
    {Database::sql_server,
     "SET NOCOUNT|SET ANSI_NULLS|SET QUOTED_IDENTIFIER|SET IDENTITY_INSERT|CREATE OR ALTER|[ DBO ]|^ USE [|CREATE PROC|"
     "ALTER PROC|FOR BROWSE|SYSOBJECTS|SYS.SYSOBJECTS|SYSPROCESSES|SYS.SYSPROCESSES|SYS.DM_*|MSDB.DBO.*|MASTER.DBO.*",
     "^ GO $|DECLARE @|SET @|= @|, @|( @|@ @|DBO.*|. [|FROM [|JOIN [|TABLE [|INTO [|UPDATE [|AS [|NOLOCK|IDENTITY ( 1|"
     "( MAX )|BEGIN TRY|BEGIN TRAN|BEGIN TRANSACTION|CLUSTERED|NONCLUSTERED|DATETIME2|UNIQUEIDENTIFIER|RAISERROR|"
     "^ PRINT|CROSS APPLY|OUTER APPLY|OBJECT_ID (|EXEC SP_*|FOR XML PATH|SELECT @|< @|> @|<= @|>= @|"
     "BETWEEN @|LIKE @|+ @|+ '*|AS '*|( NOLOCK|PIVOT (|"
     // Business One on HANA needs quotes around these columns.
     "T0.DOCENTRY|T1.DOCENTRY|T0.DOCNUM|T1.DOCNUM|T0.DOCDATE|T1.DOCDATE|T0.CARDCODE|T1.CARDCODE|T0.CARDNAME|"
     "T0.ITEMCODE|T1.ITEMCODE|T0.ITEMNAME",
     "GETDATE (|ISNULL (|DATEDIFF (|DATEADD (|DATEPART (|DATENAME (|CONVERT (|CHARINDEX (|LEN (|IIF "
     "(|INFORMATION_SCHEMA.*"},
    {Database::oracle, "REPLACE PACKAGE|CREATE PACKAGE|SET SERVEROUTPUT|SET DEFINE|EDITIONABLE|NONEDITIONABLE",
     "^ / $|VARCHAR2|NVARCHAR2|NUMBER (|% TYPE|% "
     "ROWTYPE|DBMS_OUTPUT.*|RAISE_APPLICATION_ERROR|PLS_INTEGER|SYS_REFCURSOR|"
     "FROM DUAL|( + )|BULK COLLECT|PCTFREE|IS BEGIN|) RETURN _ IS|^ PRAGMA|^ SPOOL|^ PROMPT"},
    {Database::postgresql,
     "LANGUAGE PLPGSQL|LANGUAGE 'PLPGSQL'|CREATE EXTENSION|SET SEARCH_PATH|PG_CATALOG.*|DO $$|LANGUAGE C|PARALLEL SAFE|"
     "CREATE OPERATOR|CREATE CAST|CREATE AGGREGATE|^ \\ ECHO|^ \\ COPY|^ \\ SET",
     "AS $$|$BODY$|SERIAL PRIMARY*|SERIAL NOT*|BIGSERIAL|JSONB|BYTEA|TIMESTAMPTZ|TIME "
     "ZONE|::TEXT|::INT*|::NUMERIC|::DATE|"
     "'* ::*|) ::*|NULL ::*|ARRAY [|INDEX ON|^ SHOW|::REGCLASS|::CHARACTER|ON CONFLICT|RAISE NOTICE|RAISE "
     "EXCEPTION|ILIKE|FROM STDIN|TABLE IF NOT EXISTS"},
    {Database::mysql, "ENGINE = INNODB|ENGINE = MYISAM|^ DELIMITER|LOCK TABLES",
     "TABLE `|INTO `|FROM `|EXISTS `|` . `|` ,|AUTO_INCREMENT|UNSIGNED|DEFAULT CHARSET|ON DUPLICATE KEY|^ USE|"
     "TABLE IF NOT EXISTS|ENUM ("},
    {Database::sqlite, "AUTOINCREMENT|WITHOUT ROWID|PRAGMA FOREIGN_KEYS|INSERT OR", ""},
    {Database::iq, "IQ UNIQUE|SET TEMPORARY OPTION|^ LOAD TABLE", ""},
    {Database::snowflake,
     "USE WAREHOUSE|USE ROLE|CREATE WAREHOUSE|REPLACE STAGE|CREATE STAGE|TIMESTAMP_NTZ|LATERAL FLATTEN",
     "COPY INTO|^ USE|FILE_FORMAT|VARIANT|IFF ("},
    {Database::bigquery, "SAFE_CAST (|SAFE_DIVIDE (", "INT64|FLOAT64|STRUCT <"},
    {Database::spark, "USING DELTA|USING PARQUET|TBLPROPERTIES|STORED AS|LATERAL VIEW", ""},
    {Database::cypher, "^ MATCH (|^ MATCH _ = (", ""},
};

struct Mark {
    Database database;
    Weight weight;
    bool starts_line;
    std::vector<std::string_view> words;
};

/// By the first byte of their first word.
const std::multimap<char, Mark>& marks() {
    static const auto by_first_byte = [] {
        std::multimap<char, Mark> result;
        for (const Marks& group : all_marks) {
            for (const auto& [weight, texts] :
                 {std::pair{Weight::decisive, group.decisive}, std::pair{Weight::telling, group.telling},
                  std::pair{Weight::habitual, group.habitual}}) {
                for (const std::string_view text : split(texts, '|')) {
                    const bool starts_line = text.starts_with('^');
                    const Mark mark{group.database, weight, starts_line, words_of(text.substr(starts_line ? 1 : 0))};
                    if (!mark.words.empty()) result.emplace(mark.words[0][0], mark);
                }
            }
        }
        return result;
    }();
    return by_first_byte;
}

bool stands_at(const Mark& mark, List<Token> tokens, std::string_view text) {
    for (std::size_t i = 0; i < mark.words.size(); ++i) {
        const std::string_view wanted = mark.words[i];
        if (i == tokens.size()) return wanted == "$";
        const std::string_view found = tokens[i].span.in(text);
        const bool fits = wanted == "$"           ? found.empty() || is_first_in_line(text, tokens[i].span.begin)
                          : wanted.ends_with('*') ? found.starts_with(wanted.substr(0, wanted.size() - 1))
                                                  : wanted == "_" || wanted == found;
        if (!fits) return false;
    }
    return !mark.starts_line || is_first_in_line(text, tokens[0].span.begin);
}

/// By a word of a path, as in `mssql/orders.sql`.
std::optional<Database> database_named_in(std::string_view path) {
    std::string names = lower(path);
    std::erase_if(names, [](char c) { return !is_letter(c) && c != '/'; });
    if (contains(names, "hana")) return std::nullopt;
    constexpr std::pair<std::string_view, Database> spellings[] = {
        {"mssql", Database::sql_server},    {"sqlserver", Database::sql_server}, {"oracle", Database::oracle},
        {"postgres", Database::postgresql}, {"mysql", Database::mysql},          {"mariadb", Database::mysql},
        {"sqlite", Database::sqlite},       {"snowflake", Database::snowflake},  {"bigquery", Database::bigquery},
        {"databricks", Database::spark}};
    for (const auto& [spelling, database] : spellings) {
        if (contains(names, spelling)) return database;
    }
    return std::nullopt;
}

/// The file's name and that of its own folder.
std::string_view end_of(std::string_view path) {
    const std::string_view folder = folder_part(path);
    return path.substr(folder_part(folder.substr(0, folder.size() - 1)).size());
}

}  // namespace

bool is_named_after_other_database(std::string_view path) {
    return database_named_in(end_of(path)) || database_named_in(path);
}

bool holds_sql(std::string_view script, Arena& arena) {
    const std::string_view text = fold(script, arena);
    Scanner scanner(text, false);
    std::vector<Token> tokens;
    const auto gives_sql_away = [](const Token& token) {
        return is_among<Tok::SELECT_, Tok::CREATE_, Tok::BEGIN_, Tok::VALUES_, Tok::SET_>(token.code);
    };
    do {
        scanner.scan_statement(tokens);
        if (tokens.size() > 1 && (starts_like_sql(tokens, text) || std::ranges::any_of(tokens, gives_sql_away)))
            return true;
    } while (tokens.back().code != Tok::end_of_input);
    return false;
}

std::string_view other_database_of(std::string_view script, std::string_view path, bool has_slip, Arena& arena) {
    const std::string_view text = fold(script, arena);
    Scanner scanner(text, false);
    std::map<const Mark*, int> counts;
    std::vector<Token> tokens;
    do {
        scanner.scan_statement(tokens);
        for (std::size_t i = 0; i < tokens.size() && tokens[i].code != Tok::end_of_input; ++i) {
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
    std::array<int, database_names.size()> hints{};
    for (const auto& [mark, count] : counts) {
        (mark->weight == Weight::habitual ? hints : scores)[static_cast<std::size_t>(mark->database)] +=
            mark->weight == Weight::decisive ? 2 * plain : std::min(count, plain);
    }
    const std::optional<Database> nearby = database_named_in(end_of(path));
    if (const std::optional<Database> named = nearby ? nearby : database_named_in(path)) {
        (nearby && has_slip ? scores : hints)[static_cast<std::size_t>(*named)] += plain;
    }
    for (std::size_t i = 0; i < scores.size(); ++i) scores[i] += std::min(hints[i], plain - 1);
    const auto* best = std::ranges::max_element(scores);
    return *best >= plain ? database_names[static_cast<std::size_t>(best - scores.begin())] : std::string_view{};
}

}  // namespace loadlint::sqlscript
