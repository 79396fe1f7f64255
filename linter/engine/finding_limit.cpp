#include "engine/finding_limit.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <span>
#include <utility>

#include "engine/copies.h"
#include "source/input_limits.h"
#include "source/paths.h"

namespace loadlint {
namespace {

constexpr std::string_view overflow_construct = "findings of ";

/// `findings` are those of one file. Returns those that are left.
std::span<Finding> without_further_syntax_errors(std::span<Finding> findings, Results& results) {
    std::vector<Finding*> errors;
    for (Finding& finding : findings) {
        if (finding.rule == "syntax-error") errors.push_back(&finding);
    }
    if (errors.size() <= limits::syntax_errors_per_file) return findings;
    std::ranges::stable_sort(errors, std::greater{}, &Finding::level);
    const std::span<Finding*> further = std::span(errors).subspan(limits::syntax_errors_per_file);
    Finding& last = *errors[limits::syntax_errors_per_file - 1];
    if (further.front()->level == last.level) {
        last.help =
            last.level == Level::note
                ? "more of these follow"
                : "more syntax errors follow; if this is another dialect, add the file to `exclude` in loadlint.toml";
    }
    for (Finding* finding : further) results.past_limit.push_back(std::exchange(*finding, {}));
    const auto is_taken = [](const Finding& finding) { return finding.rule.empty(); };
    return {findings.begin(), std::remove_if(findings.begin(), findings.end(), is_taken)};
}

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
        .construct = std::string(overflow_construct) + path,
        .rule = "unreadable-file"};
    std::ranges::move(findings.subspan(kept.size()), std::back_inserter(results.past_limit));
    if (!workspace.rules().has(last.rule)) {
        results.not_checked.push_back({where, name, last.message, last.rule});
        return;
    }
    last.level = workspace.rules().level_of(last);
    last.fingerprint = fingerprint_of(identity_of(last, workspace), 0);
    results.findings.push_back(std::move(last));
}

bool exceeds_a_limit(const Results& results) {
    std::vector<std::size_t> findings(results.files.size());
    std::vector<std::size_t> syntax_errors(results.files.size());
    return std::ranges::any_of(results.findings, [&](const Finding& finding) {
        const std::size_t file = index_of(finding.where.file);
        return ++findings[file] > limits::findings_per_file ||
               (finding.rule == "syntax-error" && ++syntax_errors[file] > limits::syntax_errors_per_file);
    });
}

}  // namespace

void limit_findings(const Workspace& workspace, Results& results) {
    if (!exceeds_a_limit(results)) return;
    std::vector<Finding> all = std::exchange(results.findings, {});
    results.findings.reserve(all.size());
    for (auto first = all.begin(); first != all.end();) {
        const FileId file = first->where.file;
        const auto end = std::find_if(first, all.end(), [&](const Finding& next) { return next.where.file != file; });
        add_within_limit(without_further_syntax_errors({first, end}, results), workspace, results);
        first = end;
    }
}

void lift_limits(Results& results) {
    std::erase_if(results.findings, [](const Finding& finding) {
        return finding.rule == "unreadable-file" && finding.construct.starts_with(overflow_construct);
    });
    for (Finding& finding : std::exchange(results.past_limit, {})) results.findings.push_back(std::move(finding));
}

}  // namespace loadlint
