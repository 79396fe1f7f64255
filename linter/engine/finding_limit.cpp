#include "engine/finding_limit.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "source/input_limits.h"
#include "source/paths.h"

namespace loadlint {
namespace {

/// `findings` are those of one file.
void add_within_limit(std::span<Finding> findings, const Workspace& workspace, Results& results) {
    const bool is_past_limit = findings.size() > limits::findings_per_file;
    const std::span<Finding> kept = findings.first(std::min(findings.size(), limits::findings_per_file));
    if (is_past_limit) {
        std::ranges::stable_sort(findings, std::greater{}, &Finding::level);
        std::ranges::stable_sort(kept, {}, [](const Finding& finding) { return finding.where.span.begin; });
    }
    std::ranges::move(kept, std::back_inserter(results.findings));
    if (!is_past_limit) return;

    const Location where = findings[kept.size()].where;
    const std::string& path = workspace.file(where.file).path;
    const std::string name(base_name(path));
    Finding last{
        .where = where,
        .object = name,
        .message = fmt::format("{} has {} findings, and only {} are reported", name, findings.size(), kept.size()),
        .help = "mend those, split the file, or `exclude` it if it is generated",
        .construct = "findings of " + path,
        .rule = "unreadable-file"};
    if (!workspace.rules().has(last.rule)) {
        results.not_checked.push_back({where, name, last.message, last.rule});
        return;
    }
    last.level = workspace.rules().level_of(last);
    results.findings.push_back(std::move(last));
}

}  // namespace

void limit_findings(const Workspace& workspace, Results& results) {
    if (results.findings.size() <= limits::findings_per_file) return;
    std::vector<Finding> all = std::exchange(results.findings, {});
    for (auto first = all.begin(); first != all.end();) {
        const FileId file = first->where.file;
        const auto end = std::find_if(first, all.end(), [&](const Finding& next) { return next.where.file != file; });
        add_within_limit({first, end}, workspace, results);
        first = end;
    }
}

}  // namespace loadlint
