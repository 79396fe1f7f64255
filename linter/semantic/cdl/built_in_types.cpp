#include "semantic/cdl/built_in_types.h"

#include <algorithm>
#include <cstdint>
#include <iterator>

#include "source/text.h"

namespace loadlint::cdl {
namespace {

struct BuiltIn {
    std::string_view name;
    std::string_view sql;
    /// Unless it is given.
    std::optional<std::uint32_t> size;
};

constexpr BuiltIn built_ins[] = {
    {"String", "NVARCHAR", 5000},
    {"Integer", "INTEGER"},
    {"Decimal", "DECIMAL"},
    {"UUID", "NVARCHAR", 36},
    {"Boolean", "BOOLEAN"},
    {"Date", "DATE"},
    {"LocalDate", "DATE"},
    {"Time", "TIME"},
    {"LocalTime", "TIME"},
    {"DateTime", "SECONDDATE"},
    {"UTCDateTime", "SECONDDATE"},
    {"Timestamp", "TIMESTAMP"},
    {"UTCTimestamp", "TIMESTAMP"},
    {"Integer64", "BIGINT"},
    {"Int64", "BIGINT"},
    {"Int32", "INTEGER"},
    {"Int16", "SMALLINT"},
    {"UInt8", "TINYINT"},
    {"Double", "DOUBLE"},
    {"BinaryFloat", "DOUBLE"},
    {"DecimalFloat", "DECIMAL"},
    {"LargeString", "NCLOB"},
    {"Map", "NCLOB"},
    {"Binary", "VARBINARY", 5000},
    {"LargeBinary", "BLOB"},
    {"Vector", "REAL_VECTOR"},
};

}  // namespace

std::optional<DataType> built_in_type(std::string_view name) {
    const bool is_reserved = name.starts_with("cds.");
    if (is_reserved) name.remove_prefix(4);
    if (name.starts_with("hana.")) return sql_type(upper(name.substr(5))).value_or(DataType{});
    const BuiltIn* found = std::ranges::find(built_ins, name, &BuiltIn::name);
    if (found != std::end(built_ins)) return sql_type(found->sql, found->size).value_or(DataType{});
    return is_reserved ? std::optional(DataType{}) : std::nullopt;
}

}  // namespace loadlint::cdl
