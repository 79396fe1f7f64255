#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace loadlint {

enum class Agreement : std::uint8_t { same, different, undecided };

/// The time zone of a value: UTC, a named zone, or that of a server whose zone is not configured.
class Zone {
public:
    /// A name of the zone database, an offset such as "UTC+08:30", or another name that only equals itself.
    /// Empty for the server's.
    explicit Zone(std::string_view name);

    bool is_server_local() const { return name_.empty(); }
    bool is_utc() const;
    /// "UTC", "server-local time", "Europe/Berlin time".
    std::string text() const;

    /// Zones are the same if their clocks show the same, whatever their names.
    Agreement compare(const Zone& other) const;

    enum class Fit : std::uint8_t { never, part_of_the_year, always, unknown };
    /// Whether adding `seconds` to a time in this zone gives the time in `other`.
    Fit fit_of_shift(std::int32_t seconds, const Zone& other) const;

private:
    /// Seconds east of UTC: in January, in July, and on a day when America has changed its clocks and Europe has not.
    using Offsets = std::array<std::int32_t, 3>;

    std::string name_;
    std::optional<Offsets> offsets_;
};

}  // namespace loadlint
