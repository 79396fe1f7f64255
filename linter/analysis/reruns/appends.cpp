#include "analysis/reruns/appends.h"

#include <algorithm>
#include <optional>

#include <absl/container/flat_hash_set.h>
#include <absl/container/inlined_vector.h>

#include "analysis/flow/built_ins.h"
#include "analysis/flow/nesting.h"
#include "analysis/reruns/clean_up.h"
#include "analysis/variables/uses.h"
#include "model/syntax/dummy.h"
#include "model/syntax/object_names.h"
#include "model/syntax/walk.h"
#include "semantic/bindings.h"

namespace loadlint::reruns {
namespace {

using TableNames = absl::flat_hash_set<std::string_view>;

const Write* insert_from_query(const Statement* statement) {
    const auto* write = statement->as<Write>();
    if (write == nullptr || write->kind != WriteKind::insert || write->query == nullptr) return nullptr;
    const Symbol* table = symbol_of(write->target());
    return write->target().object != nullptr && (table == nullptr || !table->traits.is_temporary) ? write : nullptr;
}

/// A test such as `CHANGED_AT > :since`.
bool is_moving_bound(const Expr& test) {
    const bool is_range = test.kind == ExprKind::between || (is_comparison(test.op) && test.op >= Operator::less);
    return is_range && any_in(test.operands, [](const Expr& expr) {
               return expr.variable != nullptr || expr.query != nullptr || is_clock(time_role_of(expr));
           });
}

/// Where the rows of a query come from, through table variables too.
class RowSources {
public:
    explicit RowSources(const Query& query) { add(query); }

    absl::InlinedVector<std::string_view, 4> tables;
    /// Some of them are passed in, or picked by a bound that moves from run to run.
    bool may_be_new = false;

private:
    using Queries = absl::InlinedVector<const Query*, 4>;

    void add(const Query& start) {
        for (Queries pending{&start}; !pending.empty();) {
            const Query& query = *pending.back();
            pending.pop_back();
            if (&query != &start && !seen_.insert(&query).second) continue;
            for (const QueryTerm& term : query.terms) {
                if (term.select != nullptr) add(*term.select, pending);
                if (term.nested != nullptr) pending.push_back(term.nested);
            }
        }
    }

    void add(const Select& select, Queries& pending) {
        may_be_new |= any_in(select.where, is_moving_bound);
        for (const TableRef& table : select.from) {
            may_be_new |= any_in(table.on, is_moving_bound);
            if (const Query* query = table.query != nullptr ? table.query : table.relation->query) {
                pending.push_back(query);
            } else if (table.is_stored() && table.object != nullptr) {
                tables.push_back(table.name.last());
            } else {
                may_be_new |= !is_dummy(table);
            }
        }
    }

    absl::flat_hash_set<const Query*> seen_;
};

bool marks_rows(const Query& query, const Routine& routine) {
    const auto differs_by_run = [&](const Expr& expr) {
        const Influences influences = influences_of(expr, routine.language);
        return influences.clock || influences.chance || expr.kind == ExprKind::variable ||
               plain_variable(expr) != nullptr;
    };
    return std::ranges::any_of(query.first_select().items,
                               [&](const SelectItem& item) { return any_in(item.value, differs_by_run); });
}

/// The tables that a routine's queries read, and those whose rows it changes or removes.
struct TableUses {
    TableNames read;
    TableNames changed;

    explicit TableUses(const Routine& routine) {
        read.reserve(routine.scopes.size() * 2);
        for (const Scope* scope : routine.scopes) {
            for (const TableRef& table : scope->select != nullptr ? scope->tables : List<TableRef>{})
                read.insert(table.name.last());
        }
        for (const Statement* statement : routine.statements) {
            const auto* write = statement->as<Write>();
            if (write != nullptr && write->kind != WriteKind::insert) changed.insert(written_table(*write).name.last());
        }
    }
};

bool is_part_of_script(const Routine& routine) {
    return routine.kind == RoutineKind::script || routine.kind == RoutineKind::anonymous_block;
}

void collect_in(const Routine& routine, const FileModel& file, const EmptiedTables& by_script, Facts& facts) {
    const TableUses uses(routine);
    EmptiedTables so_far;
    const EmptiedTables& emptied = is_part_of_script(routine) ? by_script : so_far;
    for (const Statement* statement : routine.statements) {
        if (!is_part_of_script(routine)) add_emptied(*statement, so_far);
        const Write* write = insert_from_query(statement);
        if (write == nullptr) continue;
        const Path& table = write->target().name;
        // A script that creates a table and fills it cannot be run twice.
        const Symbol* symbol = symbol_of(write->target());
        if (is_part_of_script(routine) && symbol != nullptr && symbol->where.file == file.id) continue;
        if (emptied.contains(table.last()) || innermost<Handler>(*statement) != nullptr ||
            uses.read.contains(table.last()))
            continue;
        const RowSources sources(*write->query);
        // Rows that are marked or removed once they are copied do not come again.
        const auto is_consumed = [&](std::string_view source) { return uses.changed.contains(source); };
        if (sources.tables.empty() || sources.may_be_new || std::ranges::any_of(sources.tables, is_consumed)) continue;
        facts.add(AppendFromQuery{{object_name(table, routine), file.at(table.span())},
                                  routine.name,
                                  routine.title,
                                  marks_rows(*write->query, routine)});
    }
}

}  // namespace

void collect_appends(const FileModel& file, Facts& facts) {
    std::optional<EmptiedTables> by_script;
    for (const Routine& routine : file.routines) {
        // The loose statements of a script are run by hand, and mostly once.
        if (routine.is_generated || routine.kind == RoutineKind::trigger || routine.kind == RoutineKind::script ||
            routine.has_unknown_statements || std::ranges::none_of(routine.statements, insert_from_query))
            continue;
        // The blocks of a script run as one.
        if (!by_script) {
            by_script.emplace();
            for (const Routine& part : file.routines) {
                if (!is_part_of_script(part)) continue;
                for (const Statement* statement : part.statements) add_emptied(*statement, *by_script);
            }
        }
        collect_in(routine, file, *by_script, facts);
    }
}

}  // namespace loadlint::reruns
