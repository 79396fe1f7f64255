#include <nlohmann/json.hpp>

#include "report/report.h"
#include "source/unicode.h"

namespace loadlint {
namespace {

using OrderedJson = nlohmann::ordered_json;

OrderedJson json_of(const Finding& finding, const Results& results) {
    OrderedJson related = OrderedJson::array();
    for (const Related& place : finding.related) {
        const Position position = results.begin_of(place.where);
        related.push_back({{"path", valid_utf8(results.file(place.where).path)},
                           {"line", position.line},
                           {"column", position.column},
                           {"message", valid_utf8(place.message)}});
    }
    const Position begin = results.begin_of(finding.where);
    const Position end = results.end_of(finding.where);
    return {{"rule", finding.rule},
            {"level", name_of(finding.level)},
            {"message", valid_utf8(finding.message)},
            {"help", valid_utf8(finding.help)},
            {"path", valid_utf8(results.file(finding.where).path)},
            {"line", begin.line},
            {"column", begin.column},
            {"end_line", end.line},
            {"end_column", end.column},
            {"object", valid_utf8(finding.object)},
            {"fingerprint", finding.fingerprint},
            {"related", std::move(related)}};
}

}  // namespace

std::string json_report(const Results& results, const ReportOptions& /*options*/) {
    OrderedJson findings = OrderedJson::array();
    for (const Finding& finding : results.findings) findings.push_back(json_of(finding, results));

    OrderedJson not_checked = OrderedJson::array();
    for (const NotChecked& gap : results.not_checked) {
        not_checked.push_back({{"rule", gap.rule},
                               {"path", valid_utf8(results.file(gap.where).path)},
                               {"object", valid_utf8(gap.object)},
                               {"reason", valid_utf8(gap.reason)}});
    }

    OrderedJson files = OrderedJson::array();
    for (const ResultFile& file : results.files) {
        if (file.is_checked()) files.push_back({{"path", valid_utf8(file.path)}, {"kind", file.kind}});
    }

    const OrderedJson report{{"version", 1},
                             {"findings", std::move(findings)},
                             {"not_checked", std::move(not_checked)},
                             {"files", std::move(files)}};
    return report.dump(2) + "\n";
}

}  // namespace loadlint
