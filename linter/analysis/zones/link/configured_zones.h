#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/settings.h"

namespace loadlint::zones {

/// Looks columns and parameters up in `[time-zones]`.
///
/// A key is `OBJECT.MEMBER` or `SCHEMA.OBJECT.MEMBER`. It ignores letter case, unless it has double quotes or another
/// key differs from it in case alone.
class ConfiguredZones {
public:
    explicit ConfiguredZones(const Settings& settings);

    /// Empty if no key fits, or if keys that fit equally well disagree.
    std::string_view zone_of(std::string_view owner, std::string_view object, std::string_view member) const;

private:
    struct Key {
        std::string object;
        std::string member;
        std::string_view zone;
        bool is_exact = false;
    };

    /// By the member in upper case.
    std::map<std::string, std::vector<Key>> keys_;
};

}  // namespace loadlint::zones
