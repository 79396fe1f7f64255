#include <fmt/format.h>

#include <algorithm>

#include "checks/rule.h"
#include "model/file_model.h"
#include "model/syntax/walk.h"
#include "semantic/outer_joins.h"

namespace loadlint::checks::cancelled_outer_join {
namespace {

/// The first part of `where` that no row passes in which `table` has no match. Null too if a part says IS NOT NULL,
/// which asks for a match on purpose.
const Expr* cancelling_filter(const Expr& where, const TableRef& table) {
    const Expr* first = nullptr;
    bool is_on_purpose = false;
    for_each_conjunct(&where, [&](const Expr& part) {
        if (!rejects_null(part, [&](const Expr& column) { return table_of(column) == &table; })) return;
        is_on_purpose |= part.kind == ExprKind::is_null;
        if (first == nullptr) first = &part;
    });
    return is_on_purpose ? nullptr : first;
}

void check(const Routine& routine, const FileModel& file, Report& report) {
    for (const Scope* scope : routine.scopes) {
        const Select* select = scope->select;
        if (select == nullptr || select->where == nullptr || std::ranges::none_of(select->from, is_outer_join))
            continue;
        const TableRef* reported = nullptr;
        for (const TableRef& table : select->from) {
            const TableRef* join = join_that_pads(table, select->from);
            const Expr* filter =
                join != nullptr && join != reported ? cancelling_filter(*select->where, table) : nullptr;
            if (filter == nullptr) continue;
            reported = join;
            const std::string_view name = table.is_stored() ? table.name.last() : table.visible_name();
            report.add({
                .where = file.at(filter->span),
                .object = routine.title,
                .message = fmt::format("{} filters on {}, the optional side of an outer join, which throws away the "
                                       "rows without a match",
                                       routine.title, name.empty() ? "a subquery" : name),
                .help = join->join == JoinKind::full
                            ? "to keep those rows, add OR ... IS NULL; else write a LEFT, RIGHT or inner join"
                            : "to keep those rows, move the condition into the join's ON; else write an inner join",
                .related = {{file.at(table.span), "its columns are NULL where it has no match"}},
            });
        }
    }
}

}  // namespace

extern const Rule rule{.level = Level::note, .check_routine = check};

}  // namespace loadlint::checks::cancelled_outer_join
