#include "analysis/reruns/upserts.h"

#include <set>

#include "analysis/reruns/sql_text.h"
#include "model/syntax/object_names.h"

namespace loadlint::reruns {
namespace {

const Write* upsert_from_query(const Statement* statement) {
    const auto* write = statement->as<Write>();
    return write != nullptr && write->kind == WriteKind::upsert && write->query != nullptr &&
                   write->target().is_stored()
               ? write
               : nullptr;
}

void add_emptied(const Statement& statement, std::set<std::string, std::less<>>& tables) {
    if (const auto* write = statement.as<Write>()) {
        if (write->kind == WriteKind::remove || write->kind == WriteKind::truncate)
            tables.emplace(write->target().name.last());
    } else if (const auto* command = statement.as<Command>()) {
        if (command->noun == "TABLE" && command->verb == "DROP") tables.emplace(command->object.last());
    } else if (const auto* dynamic = statement.as<DynamicSql>()) {
        for (const DeletedTable& table : clean_up_in(TextValues().of(*dynamic->text)).tables) tables.insert(table.name);
    }
}

}  // namespace

void collect_upserts(const FileModel& file, Facts& facts) {
    for (const Routine& routine : file.routines) {
        // A flow is judged as a load.
        if (routine.kind == RoutineKind::flow || std::ranges::none_of(routine.statements, upsert_from_query)) continue;
        std::set<std::string, std::less<>> emptied;
        for (const Statement* statement : routine.statements) {
            add_emptied(*statement, emptied);
            const Write* write = upsert_from_query(statement);
            if (write == nullptr) continue;
            const Path& table = write->target().name;
            // A local temporary table starts empty in every session.
            if (emptied.contains(table.last()) || table.last().starts_with('#')) continue;
            facts.add(
                UpsertFromQuery{{object_name(table, routine), file.at(table.span())}, routine.name, routine.title});
        }
    }
}

}  // namespace loadlint::reruns
