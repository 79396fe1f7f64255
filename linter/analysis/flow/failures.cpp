#include "analysis/flow/failures.h"

#include "analysis/flow/built_ins.h"
#include "model/syntax/dummy.h"
#include "model/syntax/walk.h"
#include "source/text.h"

namespace loadlint {
namespace {

constexpr std::int64_t no_data_found = 1299;
constexpr std::int64_t first_user_code = 10000;

std::optional<std::int64_t> error_code(const Expr* condition) {
    if (condition != nullptr && condition->variable != nullptr &&
        condition->variable->kind == VariableKind::condition) {
        condition = condition->variable->initial;
    }
    if (condition == nullptr || condition->kind != ExprKind::number) return std::nullopt;
    return parse_integer(condition->text);
}

bool is_user_condition(const Expr* condition) {
    const std::optional<std::int64_t> code = error_code(condition);
    return code ? *code >= first_user_code : condition != nullptr && condition->variable != nullptr;
}

Catch catches_raised(const Expr& caught, const Expr* raised) {
    if (raised == nullptr) return Catch::sometimes;
    if (raised->variable != nullptr && raised->variable == caught.variable) return Catch::always;
    if (error_code(raised) && error_code(&caught)) {
        return error_code(raised) == error_code(&caught) ? Catch::always : Catch::never;
    }
    return is_user_condition(raised) ? Catch::never : Catch::sometimes;
}

Catch catches_condition(const Expr& caught, const Statement& statement) {
    if (const auto* raise = statement.as<Raise>()) return catches_raised(caught, raise->condition);
    if (statement.is<Call>() || statement.is<DynamicSql>() || statement.is<Unknown>()) return Catch::sometimes;
    if (error_code(&caught) == no_data_found) {
        return can_find_no_row(statement) || statement.is<UseCursor>() ? Catch::sometimes : Catch::never;
    }
    return is_user_condition(&caught) ? Catch::never : Catch::sometimes;
}

bool always_gives_a_row(const Select& select) {
    if (!select.group_by.empty() || select.having != nullptr) return false;
    const auto has_a_row = [](const TableRef& table) {
        const Select* inner = table.kind == TableRef::Kind::subquery ? table.query->only_select() : nullptr;
        return is_dummy(table) || (inner != nullptr && always_gives_a_row(*inner));
    };
    if (select.where == nullptr && std::ranges::all_of(select.from, has_a_row)) return true;
    const auto aggregates = [&](const Expr& expr) {
        return folds_rows(expr) && expr.scope != nullptr && expr.scope->select == &select;
    };
    return std::ranges::any_of(select.items, [&](const SelectItem& item) { return any_in(item.value, aggregates); });
}

}  // namespace

bool can_fail(const Expr& expr, Language language) {
    if (expr.query != nullptr || expr.kind == ExprKind::cast || expr.op == Operator::divide) return true;
    if (expr.kind != ExprKind::call) return false;
    const BuiltIn kind = built_in(expr, language);
    return kind == BuiltIn::none || kind == BuiltIn::probe || kind == BuiltIn::action ||
           expr.name.last().starts_with("TO_");
}

bool can_fail(const Statement& statement, const Routine& routine) {
    if (statement.is<RunQuery>() || statement.is<Write>() || statement.is<DynamicSql>() || statement.is<UseCursor>() ||
        statement.is<Command>() || statement.is<Unknown>()) {
        return true;
    }
    const auto* declare = statement.as<Declare>();
    if (declare != nullptr && !declare->variables.empty() && declare->variables[0]->kind == VariableKind::cursor) {
        return false;
    }
    return std::ranges::any_of(routine.expressions_in(statement),
                               [&](const Expr* expr) { return can_fail(*expr, routine.language); });
}

bool can_find_no_row(const Statement& statement) {
    const auto* run = statement.as<RunQuery>();
    return run != nullptr && !run->into.empty() && run->defaults.empty() && can_find_no_row(*run->query);
}

bool can_find_no_row(const Query& query) {
    const Select* select = query.only_select();
    return !query.is_serialised && (select == nullptr || !always_gives_a_row(*select));
}

bool catches_no_row(const Handler& handler) {
    return handler.catches_all || std::ranges::any_of(handler.conditions, [](const Expr* condition) {
               return error_code(condition).value_or(no_data_found) == no_data_found;
           });
}

Catch catches(const Handler& handler, const Statement& statement) {
    if (handler.catches_all) return Catch::always;
    Catch most = Catch::never;
    for (const Expr* condition : handler.conditions) most = std::max(most, catches_condition(*condition, statement));
    return most;
}

}  // namespace loadlint
