#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/drawing/pictures.h"
#include "report/report.h"

namespace loadlint {

/// Users' text, inert inside an element or a quoted attribute.
std::string as_html(std::string_view text);
/// Users' text, inert inside an element, with what stands between backticks shown as code.
std::string prose_html(std::string_view text);

/// The id of a finding's card. It stays the same from run to run.
std::string anchor_of(const Finding& finding);
/// The address of the findings whose `field` has this value.
std::string filter_link(std::string_view field, std::string_view value);
/// The CSS class of the highest level among the marks; empty without any.
std::string_view level_class(const std::vector<Mark>& marks);

/// Such as "Failed: warehouse".
std::string headline_of(std::span<const GateVerdict> verdicts);
std::string verdict_html(const Results& results, const ReportOptions& options);
std::string worst_objects_html(const Results& results);
std::string findings_html(const Results& results, const Pictures& pictures);
std::string schedules_html(const Results& results, const Pictures& pictures);
std::string chains_html(const Results& results, const Pictures& pictures);

struct Svg {
    std::string markup;
    int width = 0;
};

Svg chain_svg(const Drawing& chain, const Results& results);
std::string schedule_svg(const ScheduleChart& chart);

/// The page's style sheet, and its script, which keeps the filter and the address in step.
extern const std::string_view page_style;
extern const std::string_view page_script;

}  // namespace loadlint
