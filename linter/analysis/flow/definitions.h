#pragma once

#include <vector>

#include "model/syntax/arguments.h"
#include "model/syntax/routine.h"

/// What single statements store and what those values are made of. Needs no control-flow graph.
namespace loadlint {

enum class DefinitionKind : std::uint8_t {
    /// What the variable holds when the routine starts.
    entry,
    /// Declared without a value, so NULL.
    unset,
    /// The variable becomes `value`.
    value,
    /// A column of `query`, which `value` selects if that is known.
    column,
    /// One of the several results of `value`.
    one_result,
    /// An element, a field or some rows change, and the rest stays.
    part,
    /// Passed to the call `value`, which may or may not assign it.
    argument,
    /// INTO of dynamic SQL, or whatever an `Unknown` statement stores.
    dynamic,
    /// A cursor starts again.
    open,
    /// A cursor moves on.
    advance,
    /// INTO of a FETCH from the cursor `value`.
    fetched,
    /// The counter or row of a FOR loop.
    iteration,
};

struct Definition {
    const Variable* variable = nullptr;
    DefinitionKind kind = DefinitionKind::entry;
    /// Null for `entry`.
    const Statement* statement = nullptr;
    const Expr* value = nullptr;
    const Query* query = nullptr;
    /// The variable or field as the statement names it. Null for a declaration and a loop's variable.
    const Expr* target = nullptr;
    /// Among the targets of INTO, or the arguments of the call.
    std::uint32_t position = 0;

    /// Whether nothing of the earlier value can be left.
    bool overwrites() const { return kind != DefinitionKind::part && kind != DefinitionKind::argument; }
};

/// Whether `expr` names a variable and no field of it. In a query, a column of that name may be meant instead.
inline bool is_whole_variable(const Expr& expr) {
    return expr.variable != nullptr && expr.name.parts.size() == 1;
}

/// The subquery that a cursor was declared with. Null if `cursor` names none.
const Expr* query_of_cursor(const Expr* cursor);

/// Appends what `statement` itself stores, without the statements nested in it.
void add_definitions(const Statement& statement, const Routine& routine, std::vector<Definition>& definitions);

/// Every expression, and every stored table, that goes into some values.
struct Ingredients {
    std::vector<const Expr*> expressions;
    std::vector<const TableRef*> tables;

    /// `root` may be null.
    void add(const Expr* root);
    void add(const Query& query);
    void add(const Definition& definition, const Routine& routine);
    /// What decides whether the loop goes on.
    void add(const Loop& loop);
    /// All that a statement which holds no others evaluates.
    void add(const Statement& statement, const Routine& routine);

private:
    void add_tables(const Query& query);
    void add_tables(List<TableRef> from);
};

}  // namespace loadlint
