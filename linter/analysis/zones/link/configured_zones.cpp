#include "analysis/zones/link/configured_zones.h"

#include "source/text.h"

namespace loadlint::zones {
namespace {

/// How well a key's object fits a name; 0 for not at all. Names hold dots too, so the key cannot be split beforehand.
int fit_of(std::string_view key, const std::string& owner, const std::string& object) {
    if (!owner.empty() && key == owner + "." + object) return 3;
    if (key == object) return 2;
    const bool adds_schema = owner.empty() && key.ends_with("." + object);
    const bool omits_namespace = object.ends_with("::" + std::string(key));
    return adds_schema || omits_namespace ? 1 : 0;
}

}  // namespace

ConfiguredZones::ConfiguredZones(const Settings& settings) {
    for (const auto& [written, zone] : settings.time_zones) {
        std::string name = written;
        const bool is_quoted = std::erase(name, '"') > 0;
        const std::size_t dot = name.rfind('.');
        Key key{name.substr(0, dot), name.substr(dot + 1), zone, is_quoted};
        std::vector<Key>& namesakes = keys_[upper(key.member)];
        for (Key& other : namesakes) {
            if (equals_ignoring_case(other.object, key.object)) other.is_exact = key.is_exact = true;
        }
        namesakes.push_back(std::move(key));
    }
}

std::string_view ConfiguredZones::zone_of(std::string_view owner, std::string_view object,
                                          std::string_view member) const {
    const auto namesakes = keys_.empty() ? keys_.end() : keys_.find(upper(member));
    if (namesakes == keys_.end()) return {};
    std::string_view zone;
    int best = 0;
    for (const Key& key : namesakes->second) {
        if (key.is_exact && key.member != member) continue;
        const int fit = key.is_exact ? fit_of(key.object, std::string(owner), std::string(object))
                                     : fit_of(upper(key.object), upper(owner), upper(object));
        if (fit > best) zone = key.zone;
        if (fit == best && zone != key.zone) zone = {};
        best = std::max(best, fit);
    }
    return zone;
}

}  // namespace loadlint::zones
