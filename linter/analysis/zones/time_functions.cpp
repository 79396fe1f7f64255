#include "analysis/zones/time_functions.h"

#include <unordered_map>

#include "source/text.h"

namespace loadlint {
namespace {

constexpr std::pair<TimeRole, std::string_view> functions_by_role[] = {
    {TimeRole::local_clock, "CURRENT_TIMESTAMP CURRENT_DATE CURRENT_TIME NOW CURDATE CURTIME SYSDATE SYSTIME"},
    {TimeRole::utc_clock, "CURRENT_UTCTIMESTAMP CURRENT_UTCDATE CURRENT_UTCTIME SYSUTCDATE"},
    {TimeRole::to_utc, "LOCALTOUTC LOCAL_TO_UTC TO_UTCTIMESTAMP"},
    {TimeRole::from_utc, "UTCTOLOCAL UTC_TO_LOCAL"},
    {TimeRole::keeps,
     "ADD_DAYS ADD_MONTHS ADD_MONTHS_LAST ADD_YEARS ADD_NANO100 NEXT_DAY LAST_DAY LAST_DATE SERIES_ROUND MIN MAX "
     "MEDIAN FIRST_VALUE LAST_VALUE NTH_VALUE LAG LEAD NULLIF TO_TIMESTAMP TO_SECONDDATE TO_DATE TO_TIME TO_DATS "
     "TO_DECIMAL TO_BIGINT TO_INT TO_INTEGER TO_NUMBER TRIM CAST"},
    {TimeRole::formats, "TO_VARCHAR TO_NVARCHAR TO_CHAR TO_NCHAR"},
    {TimeRole::add_seconds, "ADD_SECONDS"},
    {TimeRole::picks, "COALESCE IFNULL NVL"},
    {TimeRole::picks_by_order, "GREATEST LEAST"},
    {TimeRole::maps, "MAP"},
    {TimeRole::decodes, "DECODE IFTHENELSE"},
    {TimeRole::difference, "SECONDS_BETWEEN NANO100_BETWEEN DAYS_BETWEEN MONTHS_BETWEEN YEARS_BETWEEN DATE_DIFF"},
    // The common ones, so that their arguments need not be kept for a function of the project.
    {TimeRole::other,
     "SUM COUNT AVG ABS ROUND FLOOR CEIL MOD POWER SIGN RAND LENGTH UPPER LOWER UCASE LCASE LEFT RIGHT SUBSTR "
     "SUBSTRING SUBSTR_BEFORE SUBSTR_AFTER LTRIM RTRIM LPAD RPAD REPLACE CONCAT LOCATE INSTR CHAR STRING_AGG "
     "ROW_NUMBER RANK DENSE_RANK YEAR MONTH WEEK HOUR MINUTE SECOND WEEKDAY DAYOFMONTH EXTRACT TO_DOUBLE TO_REAL "
     "SESSION_CONTEXT SESSION_USER CURRENT_USER CURRENT_SCHEMA SYSUUID IS_EMPTY RECORD_COUNT CARDINALITY PRINT SQL"},
};

}  // namespace

TimeRole time_role_of(const Expr& call) {
    static const auto roles = [] {
        std::unordered_map<std::string_view, TimeRole> by_name;
        for (const auto& [role, names] : functions_by_role) {
            for (const std::string_view name : words_of(names)) by_name.emplace(name, role);
        }
        return by_name;
    }();
    if (call.kind != ExprKind::call) return TimeRole::other;
    const auto found = call.name.parts.size() == 1 ? roles.find(call.name.last()) : roles.end();
    if (found == roles.end()) return TimeRole::user_function;
    // So that whoever gets a role can rely on the arguments that it speaks of.
    const std::size_t least = is_clock(found->second)                                                           ? 0
                              : found->second == TimeRole::difference || found->second == TimeRole::add_seconds ? 2
                                                                                                                : 1;
    return call.operands.size() < least ? TimeRole::other : found->second;
}

}  // namespace loadlint
