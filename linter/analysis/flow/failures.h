#pragma once

#include "model/syntax/routine.h"

/// Which statements can raise an error, and which handlers take it.
namespace loadlint {

/// Whether evaluating this one node, not its operands, can fail: a query, a conversion, a division, a user's function.
bool can_fail(const Expr& expr, Language language);
/// For a statement that holds no others.
bool can_fail(const Statement& statement, const Routine& routine);

/// A `SELECT ... INTO` that fails with "no data found" when nothing matches.
bool can_find_no_row(const Statement& statement);
/// False for a query that gives a row whatever its filter finds, as one of aggregates does.
bool can_find_no_row(const Query& query);

/// `statement` may be null.
inline bool is_rollback(const Statement* statement) {
    const auto* end = statement != nullptr ? statement->as<EndTransaction>() : nullptr;
    return end != nullptr && end->is_rollback;
}

enum class Catch : std::uint8_t { never, sometimes, always };

/// Whether `handler` takes the errors of `statement`.
Catch catches(const Handler& handler, const Statement& statement);

/// Whether `handler` takes "no data found". A condition whose code is out of sight may be that one.
bool catches_no_row(const Handler& handler);

}  // namespace loadlint
