#include "analysis/reruns/clean_up.h"

#include "analysis/name_words.h"
#include "source/text.h"

namespace loadlint::reruns {

bool is_log_table(std::string_view name) {
    return name_has_word(name, {"LOG", "LOGS", "AUDIT", "AUDITLOG", "ERRORLOG", "REJECTS"});
}

}  // namespace loadlint::reruns
