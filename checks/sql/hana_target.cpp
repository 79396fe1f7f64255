#include "checks/sql/hana_target.h"

#include <algorithm>
#include <string_view>

#include "analysis/business_one.h"
#include "source/text.h"

namespace loadlint::checks {

HanaTarget likely_target(const Routine& routine, const FileModel& file) {
    if (routine.target != HanaTarget::unset || routine.language != Language::sqlscript) return routine.target;
    // The keys of its own tables, and the prefix of its users' tables.
    constexpr std::string_view marks[] = {"\"DocEntry\"", "\"DocNum\"",   "\"CardCode\"", "\"ItemCode\"", "\"TransId\"",
                                          "\"WhsCode\"",  "\"AcctCode\"", "FROM \"@",     "TABLE \"@",    ".\"@"};
    const std::string_view code = routine.span.in(file.text);
    const bool is_business_one =
        is_business_one_notification(routine) || contains(code, "[%0]") ||
        std::ranges::any_of(marks, [&](std::string_view mark) { return contains(code, mark); });
    return is_business_one ? HanaTarget::hana2 : HanaTarget::unset;
}

}  // namespace loadlint::checks
