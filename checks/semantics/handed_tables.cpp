#include "checks/semantics/handed_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "model/syntax/arguments.h"
#include "semantic/rows.h"

namespace loadlint::checks {
namespace {

constexpr std::uint16_t wrong_result = 1306;
constexpr std::uint16_t wrong_argument = 1281;

class Handovers {
public:
    Handovers(const Routine& routine, const FileModel& file) : routine_(routine), file_(file) {}

    std::vector<HandedTable> find() && {
        for (const Statement* statement : routine_.statements) {
            if (const auto* assign = statement->as<Assign>()) in_assignment(*assign);
            if (const auto* call = statement->as<Call>()) in_call(*call->call);
            if (const auto* result = statement->as<Return>(); result != nullptr && result->value != nullptr)
                in_return(*result->value);
        }
        return std::move(found_);
    }

private:
    /// Null if there is nothing to report. The caller says what receives the table.
    template <class Columns, class NameOf>
    HandedTable* compare(const Expr& value, const Columns& declared, const NameOf& name_of) {
        const Relation* rows = declared.empty() ? nullptr : rows_of(value, routine_);
        if (rows == nullptr || rows->width() != rows->fields.size() ||
            std::ranges::equal(declared, rows->fields, {}, name_of, &Field::name))
            return nullptr;
        HandedTable& table = found_.emplace_back(HandedTable{.span = value.span, .rows = rows, .error = wrong_result});
        table.columns.reserve(declared.size());
        for (const auto& column : declared) table.columns.emplace_back(std::invoke(name_of, column));
        return &table;
    }

    void in_assignment(const Assign& assign) {
        const Variable* target = assign.targets.size() == 1 && assign.targets[0]->kind == ExprKind::variable &&
                                         assign.targets[0]->name.parts.size() == 1
                                     ? assign.targets[0]->variable
                                     : nullptr;
        if (target == nullptr || assign.value == nullptr || target->kind == VariableKind::implicit ||
            target->type.family != TypeFamily::table)
            return;
        const Relation* type = routine_.bindings->variables[target->index];
        const bool is_declared = !target->columns.empty() || (target->type_name && target->type_name.last() != "AUTO");
        if (!is_declared || type == nullptr || type->width() != type->fields.size()) return;
        if (HandedTable* table = compare(*assign.value, type->fields, &Field::name)) {
            table->receiver = target->name.text;
            table->declaration = type->symbol != nullptr ? type->symbol->where : file_.at(target->name.span);
        }
    }

    void in_call(const Expr& call) {
        const Symbol* callee = symbol_of(call);
        if (callee == nullptr || callee->traits.has_unseen_parameters) return;
        // With a wrong number of arguments, positions mean nothing.
        const bool has_all = call.operands.size() == callee->parameters.size();
        for (std::size_t place = 0; place < call.operands.size(); ++place) {
            const Expr& argument = *call.operands[place];
            const Parameter* parameter = parameter_for(call, place);
            if (parameter == nullptr || parameter->mode != ParameterMode::in ||
                !(has_all || argument.kind == ExprKind::named_argument))
                continue;
            if (HandedTable* table = compare(argument_value(argument), parameter->columns, &Column::name)) {
                table->receiver = fmt::format("the parameter {} of {}", parameter->name, callee->name.name);
                table->declaration = {callee->where.file, parameter->span};
                table->error = wrong_argument;
                table->is_argument = true;
            }
        }
    }

    void in_return(const Expr& value) {
        if (routine_.kind != RoutineKind::table_function) return;
        const List<ColumnDefinition> listed = routine_.result_columns;
        if (HandedTable* table = compare(value, listed, [](const ColumnDefinition& each) { return each.name.text; })) {
            table->receiver = "RETURNS";
            table->declaration = file_.at(listed.front().name.span.to(listed.back().name.span));
        }
        const Requirement* named = result_type_of(routine_);
        const auto use = std::ranges::find(routine_.bindings->objects, named, &ObjectUse::requirement);
        const Symbol* type = named != nullptr && use != routine_.bindings->objects.end() ? (*use)->symbol() : nullptr;
        if (type == nullptr || type->kind != SymbolKind::type || !type->is_complete) return;
        if (HandedTable* table = compare(value, type->columns, &Column::name)) {
            table->receiver = type->name.name;
            table->declaration = type->where;
        }
    }

    const Routine& routine_;
    const FileModel& file_;
    std::vector<HandedTable> found_;
};

}  // namespace

std::vector<HandedTable> tables_unlike_their_type(const Routine& routine, const FileModel& file) {
    return Handovers(routine, file).find();
}

}  // namespace loadlint::checks
