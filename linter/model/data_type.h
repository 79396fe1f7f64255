#pragma once

#include <cstdint>
#include <optional>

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

struct DataType {
    TypeFamily family = TypeFamily::unknown;
    /// Characters, bytes, or decimal digits (for an integer: of its largest value). Nothing if unbounded or unknown.
    std::optional<std::uint32_t> size;
    /// Digits after the point.
    std::optional<std::uint32_t> scale;

    friend bool operator==(const DataType&, const DataType&) = default;
};

}  // namespace loadlint
