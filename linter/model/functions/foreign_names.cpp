#include "model/functions/foreign_names.h"

#include "source/same_name.h"

namespace loadlint {
namespace {

constexpr ForeignName of_sql_server[] = {
    {"", "ISNULL", "write IFNULL(value, fallback)", "IFNULL"},
    {"", "GETDATE", "write CURRENT_TIMESTAMP"},
    {"", "SYSDATETIME", "write CURRENT_TIMESTAMP"},
    {"", "GETUTCDATE", "write CURRENT_UTCTIMESTAMP"},
    {"", "SYSUTCDATETIME", "write CURRENT_UTCTIMESTAMP"},
    {"", "DATEADD", "use ADD_SECONDS, ADD_DAYS, ADD_MONTHS or ADD_YEARS"},
    {"", "DATEDIFF", "use SECONDS_BETWEEN, DAYS_BETWEEN, MONTHS_BETWEEN or YEARS_BETWEEN"},
    {"", "DATEPART", "write EXTRACT(part FROM date)"},
    {"", "DATENAME", "use DAYNAME, MONTHNAME or TO_NVARCHAR(date, format)"},
    {"", "DATEFROMPARTS", "write TO_DATE(text, format)"},
    {"", "EOMONTH", "write LAST_DAY(date)"},
    {"", "CHARINDEX", "write LOCATE(text, wanted); the arguments change places"},
    {"", "PATINDEX", "write LOCATE_REGEXPR(pattern IN text)"},
    {"", "LEN", "write LENGTH(RTRIM(text)); LENGTH alone counts trailing blanks"},
    {"", "DATALENGTH", "write LENGTH(TO_BINARY(value))"},
    {"", "STUFF", "use SUBSTRING and ||, or STRING_AGG to join the values of rows"},
    {"", "STR", "write TO_NVARCHAR(ROUND(number, digits))"},
    {"", "REPLICATE", "write LPAD('', length, text)"},
    {"", "IIF", "write CASE WHEN condition THEN value ELSE value END"},
    {"", "CONVERT", "write CAST(value AS type), or use TO_NVARCHAR, TO_DATE and their kin"},
    {"", "TRY_CONVERT", "test the text with LIKE_REGEXPR, then write CAST(value AS type)"},
    {"", "FORMAT", "write TO_NVARCHAR(value, format)"},
    {"", "ISNUMERIC", "test the text with LIKE_REGEXPR"},
    {"", "NEWID", "write SYSUUID"},
    {"", "SCOPE_IDENTITY", "write CURRENT_IDENTITY_VALUE()"},
};

constexpr ForeignName of_mysql[] = {
    {"", "GROUP_CONCAT", "write STRING_AGG(value, delimiter ORDER BY key)"},
    {"", "DATE_FORMAT", "write TO_NVARCHAR(date, format)"},
    {"", "STR_TO_DATE", "write TO_DATE(text, format)"},
};

constexpr ForeignName of_others[] = {
    {"", "TO_UTCTIMESTAMP", "write LOCALTOUTC(timestamp, zone)", "LOCALTOUTC"},
    {"", "TO_UTC_TIMESTAMP", "write LOCALTOUTC(timestamp, zone)", "LOCALTOUTC"},
    {"", "FROM_UTC_TIMESTAMP", "write UTCTOLOCAL(timestamp, zone)", "UTCTOLOCAL"},
    {"", "LISTAGG", "write STRING_AGG(value, delimiter ORDER BY key)"},
    {"DBMS_LOCK", "SLEEP", "write USING SQLSCRIPT_SYNC AS SYNC; first in the block, then CALL SYNC:SLEEP_SECONDS(n);"},
    {"DBMS_SESSION", "SLEEP",
     "write USING SQLSCRIPT_SYNC AS SYNC; first in the block, then CALL SYNC:SLEEP_SECONDS(n);"},
    {"DBMS_LOCK", "", "use LOCK TABLE, or SELECT ... FOR UPDATE on a control row; ending the transaction releases it"},
    {"DBMS_LOCKS", "", "query the views M_BLOCKED_TRANSACTIONS, M_OBJECT_LOCKS and M_RECORD_LOCKS"},
    {"DBMS_OUTPUT", "", "write USING SQLSCRIPT_PRINT AS PRINT; first in the block, then CALL PRINT:PRINT_LINE(text);"},
    {"INFORMATION_SCHEMA", "COLUMNS",
     "query SYS.TABLE_COLUMNS, which has COLUMN_NAME, DATA_TYPE_NAME, LENGTH and SCALE"},
    {"INFORMATION_SCHEMA", "", "query the views of the schema SYS, such as SYS.TABLES, SYS.VIEWS and SYS.PROCEDURES"},
};

}  // namespace

std::span<const ForeignName> sql_server_functions() {
    return of_sql_server;
}

std::span<const ForeignName> mysql_functions() {
    return of_mysql;
}

const ForeignName* foreign_name(const Path& name) {
    const std::string_view owner = name.qualifier();
    const std::string_view last = name.last();
    for (const List<ForeignName> names : {sql_server_functions(), mysql_functions(), List<ForeignName>(of_others)}) {
        for (const ForeignName& foreign : names) {
            if ((foreign.name.empty() || is_same_name(foreign.name, last)) && foreign.owner == owner) return &foreign;
        }
    }
    return nullptr;
}

}  // namespace loadlint
