#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include "model/results.h"

namespace loadlint {

struct ReportOptions {
    bool use_colour = false;
    /// Lists what was not checked in full.
    bool is_verbose = false;
    /// The rules for which "not checked" fails the gate.
    std::span<const std::string> require_checked;

    bool is_required(const NotChecked& gap) const { return std::ranges::count(require_checked, gap.rule) > 0; }
};

struct ReportFormat {
    std::string_view name;
    std::string (*write)(const Results& results, const ReportOptions& options);
};

/// The values of `--format`, the default first.
std::span<const ReportFormat> report_formats();

std::string text_report(const Results& results, const ReportOptions& options);
std::string concise_report(const Results& results, const ReportOptions& options);
std::string json_report(const Results& results, const ReportOptions& options);
std::string sarif_report(const Results& results, const ReportOptions& options);

}  // namespace loadlint
