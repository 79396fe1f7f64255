#pragma once

#include <string_view>

#include "model/object_name.h"

namespace loadlint {

/// How a product schedules its work, tells the time and waits, so that no check has to ask which product it sees.
struct ProductTraits {
    /// The downloads that hold its schedules and its runs. Empty if there is none.
    std::string_view schedule_export;
    std::string_view run_export;
    /// A cron may give only one minute of the hour.
    bool takes_one_minute = false;
    /// Its time zones are not named as in the zone database.
    bool has_own_zone_names = false;
    /// A schedule that says neither ENABLE nor DISABLE is off.
    bool needs_enable = false;
    std::string_view utc_clock = "CURRENT_UTCTIMESTAMP";
    std::string_view zone_conversions = "LOCALTOUTC or UTCTOLOCAL";
    std::string_view how_to_pause = "add USING SQLSCRIPT_SYNC AS SYNC, and CALL SYNC:SLEEP_SECONDS(n) on each pass";
};

constexpr ProductTraits traits_of(Product product) {
    switch (product) {
        case Product::hana: return {.needs_enable = true};
        case Product::datasphere:
            return {
                .schedule_export = "TASK_SCHEDULES_V_EXT", .run_export = "TASK_LOGS_V_EXT", .takes_one_minute = true};
        case Product::bw: return {.run_export = "RSPCLOGCHAIN and RSPCPROCESSLOG", .has_own_zone_names = true};
        case Product::abap:
            return {.run_export = "TBTCO",
                    .has_own_zone_names = true,
                    .how_to_pause = "add WAIT UP TO n SECONDS on each pass; note that it commits"};
        case Product::data_services:
            return {.utc_clock = "sysutcdate()",
                    .zone_conversions = "local_to_utc() or utc_to_local()",
                    .how_to_pause = "call sleep(milliseconds) on each pass, or wait with wait_for_file"};
    }
    return {};
}

}  // namespace loadlint
