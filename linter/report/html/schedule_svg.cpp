#include <absl/time/time.h>
#include <fmt/format.h>

#include <algorithm>

#include "report/html/markup.h"

namespace loadlint {
namespace {

std::string minute_of(Instant moment) {
    return absl::FormatTime("%Y-%m-%d %H:%M", absl::FromUnixSeconds(moment.time_since_epoch().count()),
                            absl::UTCTimeZone());
}

}  // namespace

std::string schedule_svg(const ScheduleChart& chart) {
    constexpr double plot_width = 330;
    constexpr double plot_height = 100;
    constexpr double base_line = plot_height + 8;
    // One initial load must not flatten the others.
    const Duration longest = std::ranges::max(chart.bars, {}, &ScheduleChart::Bar::duration).duration;
    const Duration top = std::max({std::min(longest, 3 * std::max(chart.gap, chart.usual)), chart.gap, Duration(1)});
    const auto height_of = [&](Duration duration) {
        return plot_height * static_cast<double>(std::min(duration, top).count()) / static_cast<double>(top.count());
    };

    std::string svg =
        fmt::format(R"(<svg role="img" aria-label="Run times of {}" viewBox="0 0 420 126">)", as_html(chart.object));
    const double pitch = std::min(66.0, plot_width / static_cast<double>(chart.bars.size()));
    double x = 0;
    for (const ScheduleChart::Bar& bar : chart.bars) {
        const double height = std::max(1.0, height_of(bar.duration));
        svg += fmt::format(
            R"(<rect class="bar{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"><title>{}{}</title></rect>)",
            bar.duration > chart.gap ? " error" : "", std::exchange(x, x + pitch), base_line - height, pitch * 0.8,
            height, bar.start ? minute_of(*bar.start) + ": " : "", describe(bar.duration));
    }
    const double limit = base_line - height_of(chart.gap);
    svg += fmt::format(
        R"(<path class="limit" d="M0 {0:.1f}h{1}"/><text x="{2}" y="{3:.1f}">next start</text><text class="faint" x="{2}" y="{4:.1f}">{5}</text>)",
        limit, plot_width, plot_width + 6, limit + 4, limit + 17, describe(chart.gap));
    if (chart.bars.front().start) {
        svg += fmt::format(R"(<text class="faint" y="123">{} to {}</text>)", minute_of(*chart.bars.front().start),
                           minute_of(*chart.bars.back().start));
    }
    return svg + "</svg>";
}

}  // namespace loadlint
