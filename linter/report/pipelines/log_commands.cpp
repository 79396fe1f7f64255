// The formats that a server reads from a job's log.
#include <fmt/format.h>

#include "report/escape.h"
#include "report/pipelines/annotation.h"
#include "report/terminal.h"

namespace loadlint {

std::string github_report(const Results& results, const ReportOptions& options) {
    std::string report;
    for (const Annotation& item : annotations_of(results, options)) {
        const std::string path = escaped(printable(item.path), {{'%', "%25"}, {':', "%3A"}, {',', "%2C"}});
        // GitHub takes columns only within one line.
        const std::string columns = item.begin.line == item.end.line
                                        ? fmt::format(",col={},endColumn={}", item.begin.column, item.end.column)
                                        : "";
        // The log shows only the message, so that names the place again.
        const std::string message =
            fmt::format("{}:{}:{}: {}", printable(item.path), item.begin.line, item.begin.column, item.text("\n"));
        report += fmt::format("::{} title=loadlint ({}),file={},line={},endLine={}{}::{}\n",
                              item.level == Level::note ? "notice" : name_of(item.level), item.rule, path,
                              item.begin.line, item.end.line, columns, escaped(message, {{'%', "%25"}, {'\n', "%0A"}}));
    }
    return report + summary_lines(results, options);
}

std::string azure_report(const Results& results, const ReportOptions& options) {
    std::string report;
    for (const Annotation& item : annotations_of(results, options)) {
        // Azure has no issue below a warning.
        if (item.level == Level::note) {
            report += fmt::format("note[{}]: {}:{}:{}: {}\n", item.rule, printable(item.path), item.begin.line,
                                  item.begin.column, item.text("; "));
            continue;
        }
        report += fmt::format(
            "##vso[task.logissue type={};sourcepath={};linenumber={};columnnumber={};code={};]{}\n",
            name_of(item.level), escaped(printable(item.path), {{'%', "%AZP25"}, {';', "%3B"}, {']', "%5D"}}),
            item.begin.line, item.begin.column, item.rule, escaped(item.text("\n"), {{'%', "%AZP25"}, {'\n', "%0A"}}));
    }
    return report + summary_lines(results, options);
}

}  // namespace loadlint
