#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "model/project.h"

namespace loadlint {

/// Analysis: which `[[schedule]]` entries speak of an object.
class ConfiguredSchedules {
public:
    explicit ConfiguredSchedules(const Project& project);

    /// `object` is NAME or OWNER.NAME. Letter case counts only in Datasphere. Qualified entries come first.
    std::vector<const ConfiguredSchedule*> of(const ObjectName& name) const;

    /// The first of the object's entries that has a key, or null.
    const ConfiguredSchedule* with(std::optional<Duration> ConfiguredSchedule::*key, const ObjectName& name) const;

private:
    std::unordered_map<std::string, std::vector<const ConfiguredSchedule*>> by_upper_name_;
};

}  // namespace loadlint
