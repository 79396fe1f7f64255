#include "analysis/reruns/clean_up.h"

#include "analysis/name_words.h"
#include "analysis/reruns/sql_text.h"
#include "source/text.h"

namespace loadlint::reruns {

void add_emptied(const Statement& statement, EmptiedTables& tables) {
    if (const auto* write = statement.as<Write>()) {
        if (write->kind == WriteKind::remove || write->kind == WriteKind::truncate)
            tables.emplace(write->target().name.last());
    } else if (const auto* command = statement.as<Command>()) {
        if (command->noun == "TABLE" && command->verb == "DROP") tables.emplace(command->object.last());
    } else if (const auto* dynamic = statement.as<DynamicSql>()) {
        for (const DeletedTable& table : clean_up_in(TextValues().of(*dynamic->text)).tables) tables.insert(table.name);
    }
}

bool is_log_table(std::string_view name) {
    return name_has_word(name, {"LOG", "LOGS", "AUDIT", "AUDITLOG", "ERRORLOG", "REJECTS"});
}

}  // namespace loadlint::reruns
