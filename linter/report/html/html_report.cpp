#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "checks/registry.h"
#include "report/escape.h"
#include "report/excerpt.h"
#include "report/html/markup.h"
#include "report/report.h"
#include "report/terminal.h"
#include "report/unread.h"
#include "source/text.h"

namespace loadlint {
namespace {

using RuleCounts = std::map<std::string_view, std::size_t>;

std::string place_html(const Results& results, Location where, std::string_view label) {
    const Excerpt excerpt = excerpt_of(results, where);
    std::string html = fmt::format(R"(<p class="faint">{}, line {}{}{}</p>)", as_html(results.file(where).path),
                                   results.begin_of(where).line, label.empty() ? "" : ": ", as_html(label));
    if (excerpt.empty()) return html;
    const std::string_view before =
        std::string_view(excerpt.before).substr(std::min(excerpt.before.find_first_not_of(' '), excerpt.before.size()));
    return html + fmt::format("<pre>{}<mark>{}</mark>{}</pre>", as_html(before), as_html(excerpt.marked),
                              as_html(excerpt.after));
}

std::string finding_html(const Results& results, const Finding& finding) {
    std::string html =
        fmt::format(R"(<article class="card finding {0}" data-level="{0}" data-rule="{1}" data-object="{2}">)"
                    R"(<p><span class="tag">{0}</span> <a href="#{1}">{1}</a></p><h3>{3}</h3>)",
                    name_of(finding.level), finding.rule, as_html(finding.object), as_html(finding.message));
    html += place_html(results, finding.where, "");
    for (const Related& related : finding.related) html += place_html(results, related.where, related.message);
    if (!finding.help.empty()) html += fmt::format("<p><b>What to do:</b> {}</p>", as_html(finding.help));
    return html + "</article>\n";
}

std::string findings_html(const Results& results, const RuleCounts& rules) {
    if (results.findings.empty()) return "";
    std::string html =
        R"(<form id="filter"><label>Level <select name="level"><option value="">all<option>error<option>warning<option>note</select></label>)"
        R"(<label>Rule <select name="rule"><option value="">all)";
    for (const auto& [rule, count] : rules) html += fmt::format(R"(<option value="{0}">{0} ({1}))", rule, count);
    html +=
        "</select></label><label>Object <input name=\"object\" type=\"search\"></label><output "
        "class=\"faint\"></output></form>\n";
    for (const Level level : {Level::error, Level::warning, Level::note}) {
        for (const Finding& finding : results.findings) {
            if (finding.level == level) html += finding_html(results, finding);
        }
    }
    return html;
}

std::string gaps_html(const Results& results) {
    std::string rows;
    for (const NotChecked& gap : results.not_checked) {
        rows += fmt::format("<tr><td>{}<div class=\"faint\">{}</div><td>{}<td>{}\n", as_html(gap.object),
                            as_html(results.file(gap.where).path), gap.rule, as_html(gap.reason));
    }
    for (const FileId id : unread_files(results)) {
        const ResultFile& file = results.files[index_of(id)];
        rows += fmt::format("<tr><td>{}<td>all<td>not read: {}\n", as_html(file.path), as_html(file.unread));
    }
    return rows.empty()
               ? rows
               : "<div class=\"card\"><table><tr><th>Object<th>Rule<th>What is missing\n" + rows + "</table></div>\n";
}

/// The tightest first.
std::string schedules_html(std::vector<ScheduleChart> charts) {
    std::ranges::stable_sort(charts, std::greater{}, [](const ScheduleChart& chart) {
        return static_cast<double>(chart.usual.count()) / static_cast<double>(std::max(chart.gap, Duration(1)).count());
    });
    std::string html;
    for (const ScheduleChart& chart : charts) {
        const std::string runs =
            chart.bars.empty() ? "The run time is not known" : "A long run takes " + describe(chart.usual);
        html += fmt::format(
            "<div class=\"card{}\"><h3>{}</h3><p>Starts can be {} apart. <span class=\"tag\">{}.</span></p><p "
            "class=\"faint\">{}</p>{}</div>\n",
            chart.usual > chart.gap ? " error" : "", as_html(chart.object), describe(chart.gap), runs,
            as_html(chart.basis), chart.bars.empty() ? "" : schedule_svg(chart));
    }
    return html.empty() ? html : "<div class=\"charts\">\n" + html + "</div>\n";
}

std::string chains_html(const std::vector<Drawing>& chains) {
    std::string html;
    for (const Drawing& chain : chains) {
        html += fmt::format(R"(<div class="card"><h3>{}</h3><p class="faint">)", as_html(chain.title));
        for (const std::string& detail : chain.details)
            html += as_html(detail) + (&detail == &chain.details.back() ? "" : " · ");
        html += "</p>";
        for (const Mark& mark : chain.marks)
            html += fmt::format(R"(<p class="tag {}">{}</p>)", name_of(mark.level), mark.rule);
        html += chain_svg(chain) + "</div>\n";
    }
    return html.empty() ? html : "<p class=\"faint\">A thick line is the longest path.</p>\n" + html;
}

std::string rules_html(const RuleCounts& rules) {
    std::string html;
    for (const auto& [rule, count] : rules) {
        html += fmt::format("<div class=\"card\" id=\"{0}\"><h3>{0}</h3><p>{1}</p></div>\n", rule,
                            as_html(require_rule(rule).description()));
    }
    return html;
}

}  // namespace

std::string as_html(std::string_view text) {
    return escaped(printable(text), {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}});
}

std::string html_report(const Results& results, const ReportOptions& options) {
    RuleCounts rules;
    for (const Finding& finding : results.findings) ++rules[finding.rule];

    std::string links;
    std::string sections;
    const auto add_section = [&](std::string_view id, std::string_view heading, const std::string& content) {
        if (content.empty()) return;
        links += fmt::format(R"(<a href="#{}">{}</a>)", id, heading);
        sections += fmt::format("<h2 id=\"{}\">{}</h2>\n{}", id, heading, content);
    };
    add_section("findings", "Findings", findings_html(results, rules));
    add_section("not-checked", fmt::format("Not checked ({})", results.not_checked.size()), gaps_html(results));
    if (options.pictures != nullptr) {
        add_section("schedules", "Schedules", schedules_html(options.pictures->schedules));
        add_section("chains", "Chains", chains_html(options.pictures->chains));
    }
    add_section("rules", "Rules", rules_html(rules));

    const std::string summary = summary_lines(results, {});
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>loadlint report</title>
<style>{}</style>
<h1>loadlint report</h1>
<p>{}</p>
<nav>{}</nav>
{}<script>{}</script>
)",
                       page_style, as_html(split(trim(summary), '\n').back()), links, sections, page_script);
}

}  // namespace loadlint
