#include "analysis/reruns/upserts.h"

#include "analysis/reruns/clean_up.h"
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

}  // namespace

void collect_upserts(const FileModel& file, Facts& facts) {
    for (const Routine& routine : file.routines) {
        // A flow is judged as a load.
        if (routine.kind == RoutineKind::flow || std::ranges::none_of(routine.statements, upsert_from_query)) continue;
        EmptiedTables emptied;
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
