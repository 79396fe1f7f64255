#include "checks/sql/hana_target.h"

#include <algorithm>
#include <string_view>

#include "source/text.h"

namespace loadlint::checks {

HanaTarget likely_target(const Routine& routine, const FileModel& file) {
    if (routine.target != HanaTarget::unset || routine.language != Language::sqlscript) return routine.target;
    // Its placeholders, its procedures, its own tables' keys, and the prefix of its users' tables.
    constexpr std::string_view marks[] = {"[%0]",         "$[$",         "SBO_SP_",      "list_of_cols_val_tab_del",
                                          "\"DocEntry\"", "\"DocNum\"",  "\"CardCode\"", "\"ItemCode\"",
                                          "\"TransId\"",  "\"WhsCode\"", "\"AcctCode\"", "FROM \"@",
                                          "TABLE \"@",    ".\"@"};
    const std::string_view code = routine.span.in(file.text);
    const bool is_business_one =
        std::ranges::any_of(marks, [&](std::string_view mark) { return contains(code, mark); });
    return is_business_one ? HanaTarget::hana2 : HanaTarget::unset;
}

}  // namespace loadlint::checks
