#include "report/pipelines/annotation.h"

#include <fmt/format.h>

#include "report/terminal.h"
#include "source/hash.h"

namespace loadlint {

std::string Annotation::text(std::string_view separator) const {
    std::string result = printable(message);
    for (const std::string& detail : details) result.append(separator).append(printable(detail));
    return result;
}

std::vector<Annotation> annotations_of(const Results& results, const ReportOptions& options) {
    std::vector<Annotation> annotations;
    for (const Finding& finding : results.findings) {
        Annotation& added = annotations.emplace_back(Annotation{finding.level,
                                                                finding.rule,
                                                                results.file(finding.where).repository_path,
                                                                results.begin_of(finding.where),
                                                                results.end_of(finding.where),
                                                                finding.message,
                                                                {},
                                                                spelt(finding.fingerprint)});
        if (!finding.help.empty()) added.details.push_back("help: " + finding.help);
        for (const Related& related : finding.related) {
            added.details.push_back(fmt::format("{}:{}: {}", results.file(related.where).repository_path,
                                                results.begin_of(related.where).line, related.message));
        }
    }
    for (const NotChecked& gap : results.not_checked) {
        if (!options.is_required(gap)) continue;
        const std::string_view path = results.file(gap.where).repository_path;
        const std::string message =
            fmt::format("{} was not checked, and `require-checked` demands it: {}", gap.object, gap.reason);
        annotations.push_back({Level::error,
                               gap.rule,
                               path,
                               {},
                               {},
                               message,
                               {},
                               fmt::format("{:016x}", hash_of(fmt::format("{}\n{}\n{}", gap.rule, path, message)))});
    }
    return annotations;
}

}  // namespace loadlint
