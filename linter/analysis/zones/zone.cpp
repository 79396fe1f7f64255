#include "analysis/zones/zone.h"

#include <absl/time/time.h>

#include "source/text.h"
#include "source/time_zone.h"

namespace loadlint {
namespace {

bool is_name_of_utc(std::string_view name) {
    if (name.starts_with("ETC/")) name.remove_prefix(4);
    return is_one_of(name, {"UTC", "UCT", "GMT", "GMT0", "Z", "ZULU", "UNIVERSAL", "GREENWICH"});
}

/// "UTC+08:30", "GMT-5", "+01:00".
std::optional<std::int32_t> fixed_offset(std::string_view name) {
    if (name.starts_with("UTC") || name.starts_with("GMT")) name = trim(name.substr(3));
    if (!name.starts_with('+') && !name.starts_with('-')) return std::nullopt;
    const std::vector<std::string_view> parts = split(name.substr(1), ':');
    const std::optional<std::int64_t> hours = parse_integer(parts[0]);
    const std::optional<std::int64_t> minutes = parts.size() > 1 ? parse_integer(parts[1]) : 0;
    if (!hours || !minutes || *hours < 0 || *hours > 14 || *minutes < 0 || *minutes > 59) return std::nullopt;
    return static_cast<std::int32_t>((*hours * 3600 + *minutes * 60) * (name[0] == '-' ? -1 : 1));
}

}  // namespace

Zone::Zone(std::string_view name) : name_(name) {
    const std::string folded = upper(name);
    absl::TimeZone zone;
    if (const std::optional<std::int32_t> offset = is_name_of_utc(folded) ? 0 : fixed_offset(folded)) {
        offsets_ = {*offset, *offset, *offset};
    } else if (is_time_zone(name) && absl::LoadTimeZone(name_, &zone)) {
        const auto on = [&](int month) {
            return zone.At(absl::FromCivil(absl::CivilDay(2025, month, 20), absl::UTCTimeZone())).offset;
        };
        offsets_ = {on(1), on(7), on(3)};
    }
}

bool Zone::is_utc() const {
    return offsets_ == Offsets{};
}

std::string Zone::text() const {
    if (is_server_local()) return "server-local time";
    return is_utc() ? "UTC" : name_ + " time";
}

Agreement Zone::compare(const Zone& other) const {
    if (this == &other || equals_ignoring_case(name_, other.name_)) return Agreement::same;
    if (offsets_ && offsets_ == other.offsets_) return Agreement::same;
    if (is_utc() || other.is_utc()) return Agreement::different;
    if (!offsets_ || !other.offsets_) return Agreement::undecided;
    // SAP's "EST" keeps summer time and the zone database's does not.
    const auto is_abbreviation = [](std::string_view name) { return std::ranges::all_of(name, is_letter); };
    const bool may_be_same =
        (is_abbreviation(name_) || is_abbreviation(other.name_)) && offsets_->front() == other.offsets_->front();
    return may_be_same ? Agreement::same : Agreement::different;
}

Zone::Fit Zone::fit_of_shift(std::int32_t seconds, const Zone& other) const {
    if (!offsets_ || !other.offsets_) return Fit::unknown;
    std::size_t fits = 0;
    for (std::size_t i = 0; i < offsets_->size(); ++i) fits += (*offsets_)[i] + seconds == (*other.offsets_)[i] ? 1 : 0;
    return fits == 0 ? Fit::never : fits == offsets_->size() ? Fit::always : Fit::part_of_the_year;
}

}  // namespace loadlint
