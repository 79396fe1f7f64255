#pragma once

#include <fmt/format.h>

#include "model/finding.h"
#include "model/schedule.h"

namespace loadlint::checks {

/// A finding at the schedule, whose message is its name and then `fault`.
inline Finding schedule_finding(const Schedule& schedule, std::string_view construct, std::string_view fault,
                                std::string help) {
    return {.where = schedule.where,
            .object = schedule.name.name,
            .message = fmt::format("{} {}", schedule.name.name, fault),
            .help = std::move(help),
            .construct = fmt::format("{} {} {}", construct, schedule.name.owner, schedule.task.activity)};
}

}  // namespace loadlint::checks
