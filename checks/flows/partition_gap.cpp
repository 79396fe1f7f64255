#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include "checks/rule.h"
#include "model/flow.h"
#include "model/project.h"
#include "source/documents/date_text.h"
#include "source/text.h"

namespace loadlint::checks::partition_gap {
namespace {

bool has_only(std::string_view text, std::string_view characters) {
    return text.find_first_not_of(characters) == std::string_view::npos;
}

/// The order of a column's values.
class Values {
public:
    explicit Values(const DataType& type) : type_(type), is_number_(type.is_numeric()) {}

    bool is_less(const std::string& a, const std::string& b) const {
        return is_number_ ? number(a) < number(b) : a < b;
    }
    bool are_equal(const std::string& a, const std::string& b) const { return !is_less(a, b) && !is_less(b, a); }

    /// No value lies between them. Strings of digits are SAP's numbers and dates.
    bool are_neighbours(const std::string& a, const std::string& b) const {
        if (is_number_ && (type_.family == TypeFamily::floating || type_.scale.value_or(0) > 0)) return false;
        const std::optional<std::int64_t> first = parse_integer(a);
        const std::optional<std::int64_t> second = parse_integer(b);
        if (first && second && *first < *second && *second - 1 == *first) return is_number_ || a.size() == b.size();
        if (type_.family != TypeFamily::date && (type_.family != TypeFamily::text || a.size() != 8)) return false;
        const std::optional<Instant> day = parse_instant(a);
        return day && parse_instant(b) == *day + std::chrono::days{1};
    }

    /// Numbering starts here.
    bool is_first(const RangeEnd& low) const {
        if (!is_number_) return low.is_included && has_only(low.value, "0");
        return number(low.value) <= (low.is_included && type_.family == TypeFamily::integer ? 1 : 0);
    }

    /// As high as the column's width allows.
    bool is_last(const RangeEnd& high) const {
        if (high.value.starts_with("99991231") || high.value.starts_with("9999-12-31")) return true;
        return has_only(high.value, "9Z") && type_.size && high.value.size() + type_.scale.value_or(0) >= *type_.size;
    }

    std::string spelt(const std::string& value) const { return is_number_ ? value : fmt::format("'{}'", value); }

private:
    static double number(const std::string& text) {
        double value = 0;
        return !text.empty() && is_digit(text.back()) && absl::SimpleAtod(text, &value) ? value : 0;
    }

    DataType type_;
    bool is_number_;
};

/// "below 5", "above 90".
std::vector<std::string> gaps_in(std::vector<PartitionRange> ranges, const Values& values) {
    std::ranges::stable_sort(ranges, [&](const PartitionRange& a, const PartitionRange& b) {
        if (!a.low || !b.low) return !a.low && b.low;
        if (values.are_equal(a.low->value, b.low->value)) return a.low->is_included && !b.low->is_included;
        return values.is_less(a.low->value, b.low->value);
    });
    std::vector<std::string> gaps;
    if (const std::optional<RangeEnd>& low = ranges.front().low; low && !values.is_first(*low))
        gaps.push_back(fmt::format("{} {}", low->is_included ? "below" : "up to", values.spelt(low->value)));
    std::optional<RangeEnd> reached = ranges.front().high;
    for (std::size_t next = 1; next < ranges.size() && reached; ++next) {
        const auto& [low, high] = ranges[next];
        if (low && values.are_equal(reached->value, low->value)) {
            if (!reached->is_included && !low->is_included) gaps.push_back("of exactly " + values.spelt(low->value));
        } else if (low && values.is_less(reached->value, low->value) &&
                   !(reached->is_included && low->is_included && values.are_neighbours(reached->value, low->value))) {
            gaps.push_back(fmt::format("between {} and {}", values.spelt(reached->value), values.spelt(low->value)));
        }
        if (!high || values.is_less(reached->value, high->value) ||
            (high->is_included && values.are_equal(reached->value, high->value)))
            reached = high;
    }
    if (reached && !values.is_last(*reached))
        gaps.push_back(fmt::format("{} {}", reached->is_included ? "above" : "from", values.spelt(reached->value)));
    return gaps;
}

std::vector<std::string> gaps_of(const Partitioning& partitioning) {
    if (!partitioning.is_list) return gaps_in(partitioning.ranges, Values(partitioning.type));
    if (std::ranges::any_of(partitioning.ranges, [](const PartitionRange& range) { return !range.low; })) return {};
    return {fmt::format("beyond the {} listed", partitioning.ranges.size())};
}

void check(const Project& project, Report& report) {
    for (const Partitioning& partitioning : project.all<Partitioning>()) {
        const std::vector<std::string> gaps = gaps_of(partitioning);
        if (gaps.empty()) continue;
        report.add({
            .where = partitioning.where,
            .object = partitioning.flow,
            .message = fmt::format("no partition of {} takes values of {} {}", partitioning.flow, partitioning.column,
                                   listed(gaps, 4)),
            .help = partitioning.is_list
                        ? "add a partition for all other values"
                        : "leave the first and last range open, and start each where the one before ends",
            .construct = partitioning.column,
            .level = Level::note,
        });
    }
}

}  // namespace

extern const Rule rule{.level = Level::note, .check_project = check, .needs = {Input::partitions}};

}  // namespace loadlint::checks::partition_gap
