#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "report/html/markup.h"
#include "source/text.h"

namespace loadlint {
namespace {

std::string marks_html(const std::vector<Mark>& marks, const Results& results) {
    std::string html;
    for (const Mark& mark : marks) {
        const Finding& finding = results.findings[mark.finding];
        html += fmt::format("\n<p class=\"{}\"><a class=\"tag\" href=\"#{}\">{}</a> {}</p>", name_of(mark.level),
                            anchor_of(finding), mark.rule, prose_html(finding.message));
    }
    return html;
}

/// The figures that the bars show.
std::string run_times_in_words(const ScheduleChart& chart) {
    if (chart.bars.empty()) return "The run time is not known.";
    const Duration longest = std::ranges::max(chart.bars, {}, &ScheduleChart::Bar::duration).duration;
    const std::string margin = longest > chart.gap ? fmt::format("<b>{} too long</b>", describe(longest - chart.gap))
                                                   : describe(chart.gap - longest) + " to spare";
    if (chart.bars.size() == 1) return fmt::format("A run takes {}: {}.", describe(longest), margin);
    const auto overruns = std::ranges::count_if(chart.bars, [&](const auto& bar) { return bar.duration > chart.gap; });
    return fmt::format("{} of {} runs took longer. The median is {}; the longest took {}: {}.",
                       overruns == 0 ? "None" : std::to_string(overruns), chart.bars.size(), describe(chart.median),
                       describe(longest), margin);
}

std::string schedule_html(const ScheduleChart& chart, std::size_t number, const Results& results) {
    std::string picture = chart.bars.empty() ? "" : schedule_svg(chart);
    if (!picture.empty() && !chart.marks.empty()) {
        const Mark& worst = *std::ranges::max_element(chart.marks, {}, &Mark::level);
        picture = fmt::format(R"(<a href="#{}">{}</a>)", anchor_of(results.findings[worst.finding]), picture);
    }
    std::string notes = marks_html(chart.marks, results);
    for (const std::string& silenced : chart.silenced) notes += fmt::format(R"(<p class="faint">{}</p>)", silenced);
    return fmt::format(R"(<div class="card {}" id="schedule-{}"><h3>{}</h3><p>Starts can be {} apart. {}</p>)"
                       "<p class=\"faint\">{}</p>\n{}{}</div>\n",
                       level_class(chart.marks), number, as_html(chart.object), describe(chart.gap),
                       run_times_in_words(chart), prose_html(chart.basis), picture, notes);
}

/// The chain in words, for where its picture has to shrink until it cannot be read.
std::string steps_html(const Drawing& chain, int picture_width) {
    constexpr int fits_phone = 420;
    constexpr int fits_paper = 850;
    if (picture_width <= fits_phone) return "";
    std::vector<std::vector<std::string>> successors(chain.nodes.size());
    for (const DrawnEdge& edge : chain.edges)
        successors[edge.from].push_back(chain.nodes[edge.to].title +
                                        (edge.label.empty() ? "" : " (" + edge.label + ")"));
    std::string html = fmt::format(R"(<ul class="steps{}">)", picture_width <= fits_paper ? " on-phone" : "");
    for (std::size_t index = 0; index < chain.nodes.size(); ++index) {
        const DrawnNode& node = chain.nodes[index];
        html += fmt::format("\n<li><b>{}</b> <span class=\"faint\">{}</span>{}{}", as_html(node.title),
                            as_html(listed(node.details)), successors[index].empty() ? "" : " → ",
                            as_html(listed(successors[index], successors[index].size())));
    }
    return html + "</ul>";
}

}  // namespace

std::string schedules_html(const Results& results, const Pictures& pictures) {
    std::string html;
    for (std::size_t i = 0; i < pictures.schedules.size(); ++i)
        html += schedule_html(pictures.schedules[i], i + 1, results);
    return html.empty() ? html : "<div class=\"charts\">\n" + html + "</div>\n";
}

std::string chains_html(const Results& results, const Pictures& pictures) {
    if (pictures.chains.empty()) return "";
    std::string html = "<p class=\"faint\">A thick line is the longest path. A dashed one is taken on failure.</p>\n";
    std::size_t number = 0;
    for (const Drawing& chain : pictures.chains) {
        const std::vector<Mark> marks = all_marks_of(chain);
        const Svg picture = chain_svg(chain, results);
        html +=
            fmt::format("<div class=\"card {}\" id=\"chain-{}\"><h3>{}</h3><p class=\"faint\">{}</p>\n{}{}{}</div>\n",
                        level_class(marks), ++number, as_html(chain.title),
                        as_html(fmt::format("{}", fmt::join(chain.details, " · "))), picture.markup,
                        steps_html(chain, picture.width), marks_html(marks, results));
    }
    return html;
}

}  // namespace loadlint
