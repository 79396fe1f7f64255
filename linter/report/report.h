#pragma once

#include <span>
#include <string>
#include <string_view>

#include "model/results.h"

namespace loadlint {

struct ReportOptions {
    bool use_colour = false;
    /// Lists what was not checked in full.
    bool is_verbose = false;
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

}  // namespace loadlint
