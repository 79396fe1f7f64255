#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "analysis/columns/filled_columns.h"
#include "analysis/flow/nesting.h"
#include "analysis/flow/routine_context.h"
#include "analysis/variables/uses.h"
#include "checks/rule.h"
#include "model/file_model.h"
#include "model/syntax/walk.h"
#include "source/text.h"

namespace loadlint::checks::write_without_filter {
namespace {

std::string letters_of(std::string_view name) {
    std::string letters = upper(name);
    std::erase(letters, '_');
    return letters;
}

/// `P_ORDER_ID` is named after the key ORDER_ID, and after the key ID of the table SHOP_ORDER.
bool is_named_after(const Variable& parameter, const Column& key, const Symbol& table) {
    const std::string name = letters_of(parameter.name.text);
    const std::string column = letters_of(key.name);
    const std::size_t at = name.rfind(column);
    if (at == name.npos || !is_one_of(std::string_view(name).substr(at + column.size()), {"", "IN", "P", "PARAM"}))
        return false;
    const std::string_view before = std::string_view(name).substr(0, at);
    const std::string table_name = letters_of(table.name.name);
    constexpr std::string_view prefixes[] = {"", "P", "I", "V", "IN", "IV", "IM", "IP", "PI", "PV", "PARAM"};
    return std::ranges::any_of(prefixes, [&](std::string_view prefix) {
        if (!before.starts_with(prefix)) return false;
        const std::string_view subject = before.substr(prefix.size());
        return subject.empty() || (subject.size() > 2 && contains(table_name, subject));
    });
}

const Variable* unread_key_parameter(const Symbol& table, const Routine& routine) {
    if (!shows_all_uses(routine)) return nullptr;
    for (const Variable* parameter : routine.parameters) {
        const auto is_its_key = [&](const Column& column) {
            return column.is_key && is_named_after(*parameter, column, table);
        };
        if (parameter->kind == VariableKind::in && std::ranges::any_of(table.columns, is_its_key) &&
            context_of(routine).uses().reads(*parameter).empty())
            return parameter;
    }
    return nullptr;
}

/// Such a value may differ from row to row, or add to what is there.
bool reads_rows(const ColumnValue& item) {
    return any_in(item.value, [](const Expr& expr) {
        return expr.query != nullptr || (expr.kind == ExprKind::column && expr.variable == nullptr);
    });
}

/// The cursor loop from whose row `update` sets a value, unless each pass empties the table.
const Loop* loop_that_feeds(const Statement& update, const Routine& routine) {
    const Write& write = *update.as<Write>();
    if (std::ranges::any_of(write.values, reads_rows)) return nullptr;
    const auto empties_target = [&](const Statement* statement) {
        const auto* other = statement->as<Write>();
        return other != nullptr && (other->kind == WriteKind::remove || other->kind == WriteKind::truncate) &&
               other->target().name.last() == write.target().name.last();
    };
    for (const Statement* outer = innermost<Loop>(update); outer != nullptr; outer = innermost<Loop>(*outer)) {
        const Loop& loop = *outer->as<Loop>();
        const auto is_its_row = [&](const Expr* expr) { return expr->variable == loop.variable; };
        if (loop.kind == LoopKind::over_cursor && std::ranges::any_of(routine.expressions_in(update), is_its_row))
            return std::ranges::any_of(routine.statements_in(*outer), empties_target) ? nullptr : &loop;
    }
    return nullptr;
}

void check_write(const Statement& statement, const Routine& routine, const FileModel& file, Report& report) {
    const Write& write = *statement.as<Write>();
    const Symbol* table = defined_table(write.target());
    // A table without a key may well be meant to have one row.
    if (table != nullptr && !table->has_key()) return;
    const auto add = [&](std::string_view fault, std::string help, Related related) {
        report.add({
            .where = file.at(statement.span),
            .object = routine.title,
            .message = fmt::format("{} {} {} with no WHERE, {}", routine.title,
                                   write.kind == WriteKind::upsert ? "upserts into" : "updates",
                                   write.target().name.last(), fault),
            .help = std::move(help),
            .related = {std::move(related)},
        });
    };
    if (write.kind == WriteKind::upsert) {
        if (table == nullptr) return;
        add("so it overwrites whichever row is there, and fails with error 301 if there are two",
            "add WITH PRIMARY KEY after the values",
            {table->place_of(*std::ranges::find_if(table->columns, &Column::is_key)), "the key is not matched"});
    } else if (const Variable* key = table != nullptr ? unread_key_parameter(*table, routine) : nullptr) {
        add(fmt::format("so it changes every row and not only that of {}", key->name.text),
            fmt::format("add a WHERE that compares the key with :{}", key->name.text),
            {file.at(key->name.span), "named after the key, and never read"});
    } else if (const Loop* loop = loop_that_feeds(statement, routine)) {
        add("so each pass of the loop overwrites every row",
            fmt::format("add a WHERE that picks the row of {}", loop->variable->name.text),
            {file.at(loop->head), "the value comes from this loop's row"});
    }
}

void check(const Routine& routine, const FileModel& file, Report& report) {
    for (const Statement* statement : routine.statements) {
        const auto* write = statement->as<Write>();
        if (write == nullptr || write->where != nullptr || write->values.empty() || write->tables.size() != 1) continue;
        const bool aims_at_all_rows =
            write->kind == WriteKind::update || (write->kind == WriteKind::upsert && !write->matches_by_key);
        if (aims_at_all_rows && write->target().object != nullptr) check_write(*statement, routine, file, report);
    }
}

}  // namespace

extern const Rule rule{.check_routine = check};

}  // namespace loadlint::checks::write_without_filter
