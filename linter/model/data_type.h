#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace loadlint {

enum class TypeFamily : std::uint8_t {
    unknown,
    text,
    binary,
    integer,
    decimal,
    floating,
    boolean,
    date,
    time,
    timestamp,
    table,
    row,
    array,
};

/// HANA's types, without their other spellings.
enum class SqlType : std::uint8_t {
    /// The value is computed, or its product has other types.
    unstated,
    tinyint,
    smallint,
    integer,
    bigint,
    decimal,
    smalldecimal,
    real,
    double_precision,
    boolean,
    date,
    time,
    seconddate,
    timestamp,
    nvarchar,
    varchar,
    alphanum,
    shorttext,
    clob,
    nclob,
    text,
    bintext,
    varbinary,
    blob,
    geometry,
    point,
    real_vector,
};

struct DataType {
    TypeFamily family = TypeFamily::unknown;
    /// Characters, bytes, or decimal digits (for an integer: of its largest value). Nothing if unbounded or unknown.
    std::optional<std::uint32_t> size;
    /// Digits after the point.
    std::optional<std::uint32_t> scale;
    SqlType name = SqlType::unstated;

    bool is_numeric() const { return family >= TypeFamily::integer && family <= TypeFamily::floating; }
    /// A date, a time of day or a timestamp.
    bool is_temporal() const { return family >= TypeFamily::date && family <= TypeFamily::timestamp; }
    /// A table, a row or an array.
    bool is_composite() const { return family >= TypeFamily::table; }
    /// Known to be a single value.
    bool is_scalar() const { return family != TypeFamily::unknown && !is_composite(); }
    /// Whether a length or a precision can follow its name in brackets.
    bool takes_size() const {
        return family == TypeFamily::text || family == TypeFamily::binary || family == TypeFamily::decimal;
    }
    bool is_large_object() const {
        return (name >= SqlType::clob && name <= SqlType::bintext) || name == SqlType::blob;
    }

    friend auto operator<=>(const DataType&, const DataType&) = default;
};

/// The built-in type of that name, which is in upper case, with the numbers in its brackets.
std::optional<DataType> sql_type(std::string_view name, std::optional<std::uint32_t> size = {},
                                 std::optional<std::uint32_t> scale = {});
std::vector<std::string_view> sql_type_names();
/// "NVARCHAR(10)". Empty for an unknown type.
std::string sql_spelling(const DataType& type);

}  // namespace loadlint
