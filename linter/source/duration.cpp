#include "source/duration.h"

#include <fmt/format.h>

#include "source/text.h"

namespace loadlint {
namespace {

using namespace std::chrono_literals;

std::optional<Duration> unit_named(std::string_view name) {
    if (name == "s") return 1s;
    if (name == "m" || name == "min") return 1min;
    if (name == "h") return 1h;
    if (name == "d") return 24h;
    if (name == "w") return 7 * 24h;
    return std::nullopt;
}

std::string_view take_while(std::string_view& text, bool (*belongs)(char)) {
    const std::string_view taken = text.substr(0, std::find_if_not(text.begin(), text.end(), belongs) - text.begin());
    text = trim(text.substr(taken.size()));
    return taken;
}

}  // namespace

std::optional<Duration> parse_duration(std::string_view text) {
    Duration total{};
    text = trim(text);
    do {
        const auto count = parse_integer(take_while(text, is_digit));
        const auto unit = unit_named(take_while(text, is_letter));
        if (!count || !unit || *count > 1'000'000'000) return std::nullopt;
        total += *count * *unit;
    } while (!text.empty());
    return total;
}

std::string describe(Duration duration) {
    if (duration < 2min && duration != 1min) return fmt::format("{} s", duration.count());
    const auto minutes = std::chrono::round<std::chrono::minutes>(duration).count();
    if (duration < 2h) return fmt::format("{} min", minutes);
    const auto with_rest = [](const std::string& whole, std::int64_t rest, std::string_view unit) {
        return rest == 0 ? whole : fmt::format("{} {} {}", whole, rest, unit);
    };
    if (duration < 48h) return with_rest(fmt::format("{} h", minutes / 60), minutes % 60, "min");
    const auto hours = std::chrono::round<std::chrono::hours>(duration).count();
    return with_rest(fmt::format("{} days", hours / 24), hours % 24, "h");
}

}  // namespace loadlint
