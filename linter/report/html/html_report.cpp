#include <fmt/format.h>

#include <map>
#include <tuple>

#include "checks/registry.h"
#include "report/html/markup.h"
#include "report/report.h"
#include "report/unread.h"
#include "source/text.h"

namespace loadlint {
namespace {

std::string gap_row(std::string_view object, std::string_view path, std::string_view rules, std::string_view reason) {
    return fmt::format("<tr><td><b>{}</b><div class=\"faint\">{}</div><td>{}<td>{}\n", as_html(object), as_html(path),
                       rules, prose_html(reason));
}

/// Those that fail the gate come first. Rules that lack the same thing share a row.
std::string gaps_html(const Results& results, const ReportOptions& options) {
    using Lack = std::tuple<bool, std::string_view, std::string_view, std::string_view>;
    std::map<Lack, std::vector<std::string>> rules_by_lack;
    for (const NotChecked& gap : results.not_checked)
        rules_by_lack[{!options.is_required(gap), results.file(gap.where).path, gap.object, gap.reason}].push_back(
            gap.rule);

    std::string rows;
    for (const auto& [lack, rules] : rules_by_lack) {
        const auto& [is_optional, path, object, reason] = lack;
        const std::string_view tag = is_optional ? "" : R"(<div class="tag error">in require-checked</div>)";
        rows += gap_row(object, path, listed(rules, rules.size()).append(tag), reason);
    }
    for (const FileId id : unread_files(results)) {
        const ResultFile& file = results.files[index_of(id)];
        rows += gap_row(file.path, "", "all rules", "not read: " + file.unread);
    }
    if (rows.empty()) return rows;
    return "<div class=\"card\"><table class=\"gaps\"><tr><th>Object<th>Rule<th>What is missing\n" + rows +
           "</table></div>\n";
}

std::string rules_html(const Results& results) {
    std::map<std::string_view, std::size_t> counts;
    for (const Finding& finding : results.findings) ++counts[finding.rule];
    std::string html;
    for (const auto& [rule, count] : counts) {
        html += fmt::format(
            R"(<div class="card" id="{0}"><h3>{0}</h3><p>{1}</p><p class="faint"><a href="{2}">{3}</a>. )"
            "<code>loadlint explain {0}</code> has examples.</p></div>\n",
            rule, prose_html(require_rule(rule).description()), filter_link("rule", rule), counted(count, "finding"));
    }
    return html;
}

}  // namespace

std::string html_report(const Results& results, const ReportOptions& options) {
    const Pictures none;
    const Pictures& pictures = options.pictures != nullptr ? *options.pictures : none;

    std::string links;
    std::string sections;
    const auto add_section = [&](std::string_view id, std::string_view heading, const std::string& content) {
        if (content.empty()) return;
        links += fmt::format(R"(<a href="#{}">{}</a> )", id, heading);
        sections += fmt::format("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", id, heading, content);
    };
    add_section("objects", "Worst objects", worst_objects_html(results));
    add_section("findings", "Findings", findings_html(results, pictures));
    add_section("not-checked", "Not checked", gaps_html(results, options));
    add_section("schedules", "Schedules", schedules_html(results, pictures));
    add_section("chains", "Chains", chains_html(results, pictures));
    add_section("rules", "Rules", rules_html(results));

    // The first script keeps the browser from laying out thousands of cards that the second one would then hide.
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{} · loadlint</title>
<style>{}</style>
<script>document.documentElement.className = "scripted";</script>
{}<nav>{}</nav>
{}<script>{}</script>
)",
                       as_html(headline_of(options.verdicts)), page_style, verdict_html(results, options), links,
                       sections, page_script);
}

}  // namespace loadlint
