#pragma once

#include <string>
#include <string_view>

#include "analysis/drawing/pictures.h"

namespace loadlint {

/// Users' text, inert inside an element or a quoted attribute.
std::string as_html(std::string_view text);

std::string chain_svg(const Drawing& chain);
std::string schedule_svg(const ScheduleChart& chart);

/// The page's style sheet and its script, which does nothing but filter.
extern const std::string_view page_style;
extern const std::string_view page_script;

}  // namespace loadlint
