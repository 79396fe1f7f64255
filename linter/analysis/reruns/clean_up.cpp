#include "analysis/reruns/clean_up.h"

#include "source/text.h"

namespace loadlint::reruns {

bool is_log_table(std::string_view name) {
    const std::string folded = upper(name);
    return std::ranges::any_of(split(folded, '_'), [](std::string_view word) {
        return is_one_of(word, {"LOG", "LOGS", "AUDIT", "AUDITLOG", "ERRORLOG", "REJECTS"});
    });
}

}  // namespace loadlint::reruns
