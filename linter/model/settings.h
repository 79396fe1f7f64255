#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "model/options.h"
#include "source/duration.h"
#include "source/span.h"

namespace loadlint {

enum class HanaTarget : std::uint8_t { unset, hana2, cloud };

/// What the configuration says about the system that a file belongs to. Each `[[scope]]` has its own.
struct Settings {
    HanaTarget hana_target = HanaTarget::unset;
    /// Empty when unknown.
    std::string server_time_zone;
    /// The Datasphere space of the scope's exports. Empty fits any space.
    std::string space;
    /// `[time-zones]`: "TABLE.COLUMN" or "ROUTINE.PARAMETER", as written, to a zone name.
    std::map<std::string, std::string> time_zones;
    /// `[slt-columns]`: our name for a column, such as "trigger-state", to its header in the user's downloads.
    std::map<std::string, std::string> column_names;
    /// Of files that name none. Empty: UTF-8.
    std::string encoding;
    /// The options of rules, by the key that they stand under.
    std::map<std::string, std::vector<OptionTable>> rule_options;

    std::span<const OptionTable> options_under(std::string_view key) const {
        const auto found = rule_options.empty() ? rule_options.end() : rule_options.find(std::string(key));
        return found == rule_options.end() ? std::span<const OptionTable>{} : found->second;
    }
};

/// Fact: one `[[schedule]]` of the configuration. It holds in every scope.
struct ConfiguredSchedule {
    std::string object;
    Location where;
    std::optional<Duration> every;
    /// Five fields. Empty if not given, as is the zone.
    std::string cron;
    std::string time_zone;
    std::optional<Duration> duration;
    std::optional<Duration> delta_retention;
};

}  // namespace loadlint
