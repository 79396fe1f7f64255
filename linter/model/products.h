#pragma once

#include <string_view>

#include "model/object_name.h"

namespace loadlint {

/// How a product behaves, as data, so that no check has to ask which product it sees.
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
    /// No export shows which tables its jobs write, so none is asked for.
    bool hides_writes = false;
    /// Two runs may write one table at once without harm: procedures share a log table, and BW keeps requests apart.
    bool shares_tables = true;

    /// An object's name must be given in its own letter case in loadlint.toml.
    bool is_case_sensitive = false;
    /// The system makes up the names of loads.
    bool generates_load_names = false;
    /// Its objects describe those of a database, whose names they take.
    bool imports_objects = false;
    /// A symbol with a `target` is that object under a second name: a delta table, or the stub of a shared object.
    bool has_aliases = true;

    /// Any table that it exports is deployed from that definition, whatever the file's suffix.
    bool deploys_every_table = false;
    /// A flow's export holds a copy of each table that the flow uses.
    bool exports_used_tables = false;
    /// A table outlives its deleted file until that is undeployed.
    bool needs_undeploy = false;

    std::string_view utc_clock = "CURRENT_UTCTIMESTAMP";
    std::string_view zone_conversions = "LOCALTOUTC or UTCTOLOCAL";
    std::string_view how_to_pause = "add USING SQLSCRIPT_SYNC AS SYNC, and CALL SYNC:SLEEP_SECONDS(n) on each pass";
};

constexpr ProductTraits traits_of(Product product) {
    switch (product) {
        case Product::hana: return {.needs_enable = true, .has_aliases = false, .needs_undeploy = true};
        case Product::datasphere:
            return {.schedule_export = "TASK_SCHEDULES_V_EXT",
                    .run_export = "TASK_LOGS_V_EXT",
                    .takes_one_minute = true,
                    .shares_tables = false,
                    .is_case_sensitive = true,
                    .deploys_every_table = true,
                    .exports_used_tables = true};
        case Product::bw:
            return {.run_export = "RSPCLOGCHAIN and RSPCPROCESSLOG",
                    .has_own_zone_names = true,
                    .generates_load_names = true};
        case Product::abap:
            return {.run_export = "TBTCO",
                    .has_own_zone_names = true,
                    .hides_writes = true,
                    .how_to_pause = "add WAIT UP TO n SECONDS on each pass; note that it commits"};
        case Product::data_services:
            return {.imports_objects = true,
                    .utc_clock = "sysutcdate()",
                    .zone_conversions = "local_to_utc() or utc_to_local()",
                    .how_to_pause = "call sleep(milliseconds) on each pass, or wait with wait_for_file"};
    }
    return {};
}

}  // namespace loadlint
