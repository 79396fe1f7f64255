#pragma once

#include <cstdint>

#include "model/syntax/expression.h"

namespace loadlint {

/// What a call does to the time zone of its arguments.
enum class TimeRole : std::uint8_t {
    /// Not a built-in that is known here: perhaps a function of the project.
    user_function,
    local_clock,
    utc_clock,
    /// From the zone in the second argument, or the server's.
    to_utc,
    /// To the zone in the second argument, or the server's.
    from_utc,
    /// The result has the zone of the first argument.
    keeps,
    /// The same, if the format in the second argument keeps the day or the hour.
    formats,
    add_seconds,
    /// The result is one of the arguments.
    picks,
    /// The result is the greatest or least of the arguments.
    picks_by_order,
    /// `MAP(subject, key, result, ..., default)`.
    maps,
    /// `decode(condition, result, ..., default)`, `ifthenelse`.
    decodes,
    /// The time between the first two arguments.
    difference,
    /// The result is no point in time. Also the role of what is no call.
    other,
};

/// For the built-ins of HANA and of Data Services, whose names do not clash.
TimeRole time_role_of(const Expr& call);

constexpr bool is_clock(TimeRole role) {
    return role == TimeRole::local_clock || role == TimeRole::utc_clock;
}
constexpr bool is_conversion(TimeRole role) {
    return role == TimeRole::to_utc || role == TimeRole::from_utc;
}

}  // namespace loadlint
