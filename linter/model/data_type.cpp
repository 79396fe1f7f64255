#include "model/data_type.h"

#include <algorithm>

#include <fmt/format.h>

#include "source/same_name.h"

namespace loadlint {
namespace {

struct BuiltInType {
    std::string_view spelling;
    SqlType name;
    TypeFamily family;
    /// The digits of an integer's largest value.
    std::uint32_t digits = 0;
};

/// A type's usual spelling comes before its other names.
constexpr BuiltInType built_in_types[] = {
    {"NVARCHAR", SqlType::nvarchar, TypeFamily::text},
    {"VARCHAR", SqlType::varchar, TypeFamily::text},
    {"INTEGER", SqlType::integer, TypeFamily::integer, 10},
    {"INT", SqlType::integer, TypeFamily::integer, 10},
    {"DECIMAL", SqlType::decimal, TypeFamily::decimal},
    {"DATE", SqlType::date, TypeFamily::date},
    {"TIMESTAMP", SqlType::timestamp, TypeFamily::timestamp},
    {"BIGINT", SqlType::bigint, TypeFamily::integer, 19},
    {"SMALLINT", SqlType::smallint, TypeFamily::integer, 5},
    {"TINYINT", SqlType::tinyint, TypeFamily::integer, 3},
    {"DEC", SqlType::decimal, TypeFamily::decimal},
    {"NUMERIC", SqlType::decimal, TypeFamily::decimal},
    {"NUMBER", SqlType::decimal, TypeFamily::decimal},
    {"SMALLDECIMAL", SqlType::smalldecimal, TypeFamily::decimal},
    {"DOUBLE", SqlType::double_precision, TypeFamily::floating},
    {"REAL", SqlType::real, TypeFamily::floating},
    {"FLOAT", SqlType::double_precision, TypeFamily::floating},
    {"BOOLEAN", SqlType::boolean, TypeFamily::boolean},
    {"DAYDATE", SqlType::date, TypeFamily::date},
    {"TIME", SqlType::time, TypeFamily::time},
    {"SECONDTIME", SqlType::time, TypeFamily::time},
    {"SECONDDATE", SqlType::seconddate, TypeFamily::timestamp},
    {"LONGDATE", SqlType::timestamp, TypeFamily::timestamp},
    {"DATETIME", SqlType::timestamp, TypeFamily::timestamp},
    {"CHAR", SqlType::varchar, TypeFamily::text},
    {"NCHAR", SqlType::nvarchar, TypeFamily::text},
    {"CHARACTER", SqlType::varchar, TypeFamily::text},
    {"VARCHAR2", SqlType::varchar, TypeFamily::text},
    {"STRING", SqlType::nvarchar, TypeFamily::text},
    {"CLOB", SqlType::clob, TypeFamily::text},
    {"NCLOB", SqlType::nclob, TypeFamily::text},
    {"ALPHANUM", SqlType::alphanum, TypeFamily::text},
    {"SHORTTEXT", SqlType::shorttext, TypeFamily::text},
    {"TEXT", SqlType::text, TypeFamily::text},
    {"BINTEXT", SqlType::bintext, TypeFamily::text},
    {"VARBINARY", SqlType::varbinary, TypeFamily::binary},
    {"BINARY", SqlType::varbinary, TypeFamily::binary},
    {"BLOB", SqlType::blob, TypeFamily::binary},
    {"ST_GEOMETRY", SqlType::geometry, TypeFamily::unknown},
    {"ST_POINT", SqlType::point, TypeFamily::unknown},
    {"REAL_VECTOR", SqlType::real_vector, TypeFamily::unknown},
};

}  // namespace

std::optional<DataType> sql_type(std::string_view name, std::optional<std::uint32_t> size,
                                 std::optional<std::uint32_t> scale) {
    const auto* found = std::ranges::find_if(
        built_in_types, [&](const BuiltInType& type) { return is_same_name(type.spelling, name); });
    if (found == std::end(built_in_types)) return std::nullopt;
    DataType type{.family = found->family, .name = found->name};
    if (found->digits > 0) type.size = found->digits;
    if (!type.takes_size() || !size) return type;
    type.size = size;
    if (type.family == TypeFamily::decimal) type.scale = scale.value_or(0);
    return type;
}

std::vector<std::string_view> sql_type_names() {
    std::vector<std::string_view> names;
    for (const BuiltInType& type : built_in_types) names.push_back(type.spelling);
    return names;
}

std::string sql_spelling(const DataType& type) {
    const auto* found = type.name == SqlType::unstated
                            ? std::ranges::find(built_in_types, type.family, &BuiltInType::family)
                            : std::ranges::find(built_in_types, type.name, &BuiltInType::name);
    if (type.family == TypeFamily::table) return "TABLE";
    if (type.family == TypeFamily::row) return "ROW";
    if (type.family == TypeFamily::array) return "ARRAY";
    if (type.family == TypeFamily::unknown && type.name == SqlType::unstated) return {};
    if (!type.takes_size() || !type.size) return std::string(found->spelling);
    if (type.family != TypeFamily::decimal) return fmt::format("{}({})", found->spelling, *type.size);
    return fmt::format("{}({},{})", found->spelling, *type.size, type.scale.value_or(0));
}

}  // namespace loadlint
