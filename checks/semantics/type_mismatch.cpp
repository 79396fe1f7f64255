#include <fmt/format.h>

#include "analysis/columns/written_values.h"
#include "checks/rule.h"
#include "checks/semantics/constants.h"
#include "checks/semantics/handed_tables.h"
#include "checks/sql_only.h"
#include "model/file_model.h"
#include "model/functions/functions.h"
#include "model/syntax/arguments.h"
#include "semantic/rows.h"

namespace loadlint::checks::type_mismatch {
namespace {

bool is_table(const Expr& expr) {
    return expr.kind == ExprKind::variable && expr.value_type != nullptr &&
           expr.value_type->family == TypeFamily::table;
}

bool is_surely_scalar(const Expr& expr) {
    return expr.value_type != nullptr && expr.query == nullptr && expr.value_type->is_scalar();
}

/// TEXT and BINTEXT are large objects too, but what they allow is not documented.
bool is_lob(const DataType* type) {
    return type != nullptr && type->is_large_object() && type->name != SqlType::text && type->name != SqlType::bintext;
}

/// HANA has no conversion between a date and a time of day, and makes a timestamp of a time only by a cast.
bool lacks_conversion(const DataType& from, const DataType& to) {
    if (from.family == TypeFamily::date) return to.family == TypeFamily::time;
    return from.family == TypeFamily::time && (to.family == TypeFamily::date || to.family == TypeFamily::timestamp);
}

/// Only a constant, a date or a time can be shown not to fit where it is stored.
bool may_not_fit(const Expr& value) {
    const TypeFamily family = value.value_type != nullptr ? value.value_type->family : TypeFamily::unknown;
    return value.kind == ExprKind::string || value.kind == ExprKind::number || value.op == Operator::negate ||
           family == TypeFamily::date || family == TypeFamily::time;
}

class Judge {
public:
    Judge(const Routine& routine, const FileModel& file, Report& report)
        : routine_(routine), file_(file), report_(report) {}

    void check() {
        for (const Variable* variable : routine_.variables) {
            if (variable->kind == VariableKind::local && variable->initial != nullptr)
                store(*variable->initial, variable->type, variable->name.text);
        }
        for (const Statement* statement : routine_.statements) in_statement(*statement);
        for (const HandedTable& table : tables_unlike_their_type(routine_, file_)) in_handover(table);
        for (const Query* query : routine_.queries) in_query(*query);
        for (const Expr* expr : routine_.operations) {
            if (!expr->operands.empty()) in_expression(*expr);
        }
    }

private:
    /// `declared` is the place of a parameter, whose type is as likely to be the slip as the value.
    void add(Span span, std::string_view what, int code, std::string help, std::optional<Location> declared = {}) {
        Finding finding{.where = file_.at(span),
                        .object = routine_.title,
                        .message = fmt::format("{} {} (error {})", routine_.title, what, code),
                        .help = std::move(help)};
        if (declared) {
            finding.help += ", or change the parameter's type";
            finding.related = {{*declared, "the parameter is declared here"}};
        }
        report_.add(std::move(finding));
    }

    /// `value` has to become a `type`, to be compared with or stored in `other`.
    void convert(const Expr& value, const DataType& type, std::string_view other,
                 std::optional<Location> declared = {}) {
        const auto target = [&] {
            return other.empty() ? sql_spelling(type) : fmt::format("{} {}", sql_spelling(type), other);
        };
        if (value.kind == ExprKind::string && cannot_convert(value.text, type)) {
            const bool is_number = type.is_numeric();
            add(value.span,
                fmt::format("needs a value for {}, but this string is no {}", target(),
                            is_number                         ? "number"
                            : type.family == TypeFamily::time ? "time"
                                                              : "date"),
                is_number ? 339 : 303,
                is_number ? "write a number, or NULL"
                          : "write a valid one, such as '2031-06-30' or '09:30:00', or NULL",
                declared);
        } else if (value.value_type != nullptr && lacks_conversion(*value.value_type, type)) {
            add(value.span,
                fmt::format("needs a value for {}, but this is a {}", target(), sql_spelling(*value.value_type)), 266,
                "HANA does not convert between these types; use a value of the right one", declared);
        }
    }

    void store(const Expr& value, const DataType& type, std::string_view target,
               std::optional<Location> declared = {}) {
        if (!type.is_scalar()) return;
        convert(value, type, target, declared);
        const bool is_negative = value.op == Operator::negate;
        const Expr& number = is_negative ? *value.operands[0] : value;
        if (number.kind == ExprKind::number && overflows(number.text, is_negative, type))
            add(value.span,
                fmt::format("puts a number into {} {} that is outside its range", sql_spelling(type), target), 314,
                "use a wider type");
    }

    void require_scalar(const Expr& value) {
        if (is_table(value))
            add(value.span, fmt::format("uses the table variable {} where a single value belongs", value.name.last()),
                1310, fmt::format("select from it, or name one cell, as in :{}.COLUMN[1]", value.name.last()));
    }

    void refuse_lob(const Expr& value, std::string_view verb) {
        if (value.kind == ExprKind::column && field_of(value) != nullptr)
            refuse_lob(value.value_type, value.name.last(), value.span, verb);
    }

    void refuse_lob(const DataType* type, std::string_view name, Span span, std::string_view verb) {
        if (is_lob(type))
            add(span, fmt::format("{} {}, which is a large object of type {}", verb, name, sql_spelling(*type)), 266,
                type->name == SqlType::blob ? "leave it out, or convert it with TO_VARBINARY"
                                            : "leave it out, or convert it with TO_NVARCHAR");
    }

    void compare(const Expr& a, const Expr& b) {
        if (a.kind == ExprKind::null || b.kind == ExprKind::null) return;
        refuse_lob(is_lob(a.value_type) ? a : b, "compares");
        if (a.value_type == nullptr || b.value_type == nullptr) return;
        // Of two types that do not meet, only one side is reported.
        const bool is_first_at_fault = a.kind == ExprKind::string || a.value_type->family == TypeFamily::time;
        const Expr& value = is_first_at_fault && b.kind != ExprKind::string ? a : b;
        const Expr& other = &value == &a ? b : a;
        if (other.kind != ExprKind::number)
            convert(value, *other.value_type, other.kind == ExprKind::call ? "" : other.name.last());
    }

    void in_expression(const Expr& expr) {
        const bool compares = is_comparison(expr.op) || expr.kind == ExprKind::between || expr.kind == ExprKind::in;
        if (compares || expr.op >= Operator::concatenate || expr.kind == ExprKind::like) {
            for (const Expr* operand : expr.operands) require_scalar(*operand);
        }
        if (compares) {
            for (const Expr* other : expr.operands.subspan(1)) compare(*expr.operands[0], *other);
        } else if (expr.kind == ExprKind::cast && expr.type != nullptr && expr.operands[0]->kind == ExprKind::string) {
            convert(*expr.operands[0], *expr.type, "");
        } else if (expr.kind == ExprKind::call) {
            in_call(expr);
        }
    }

    void in_call(const Expr& call) {
        const Expr& first = *call.operands[0];
        if (call.object == nullptr) {
            // With a mask, the string can have any form.
            if (call.operands.size() == 1 && first.kind == ExprKind::string && call.value_type != nullptr &&
                call.name.last().starts_with("TO_"))
                convert(first, *call.value_type, "");
            if (is_lob(first.value_type) && folds_rows(call) && (call.is_distinct || !call.calls("COUNT")))
                refuse_lob(first, "aggregates");
            return;
        }
        const Symbol* callee = symbol_of(call);
        if (callee == nullptr || !kinds::routine.has(callee->kind) || callee->traits.has_unseen_parameters) return;
        // With a wrong number of arguments, positions mean nothing.
        const auto is_needed = [](const Parameter& parameter) {
            return parameter.mode != ParameterMode::result && !parameter.has_default;
        };
        if (std::ssize(call.operands) < std::ranges::count_if(callee->parameters, is_needed) ||
            parameter_for(call, call.operands.size() - 1) == nullptr)
            return;
        for (std::size_t i = 0; i < call.operands.size(); ++i) {
            if (const Parameter* parameter = parameter_for(call, i))
                pass(argument_value(*call.operands[i]), *parameter, *callee);
        }
    }

    void pass(const Expr& value, const Parameter& parameter, const Symbol& callee) {
        if (parameter.type.family == TypeFamily::table) {
            if (!parameter.columns.empty() && is_surely_scalar(value) && value.kind != ExprKind::string)
                add(value.span, fmt::format("passes a single value for the table parameter {}", parameter.name), 1309,
                    "pass a table variable, or a table by its name");
        } else if (parameter.type.is_scalar() && parameter.mode == ParameterMode::in) {
            require_scalar(value);
            if (may_not_fit(value))
                store(value, parameter.type, fmt::format("{} of {}", parameter.name, callee.name.name),
                      Location{callee.where.file, parameter.span});
        }
    }

    void in_statement(const Statement& statement) {
        if (const auto* write = statement.as<Write>()) in_write(*write);
        if (const auto* assign = statement.as<Assign>(); assign != nullptr && assign->targets.size() == 1) {
            const Expr& target = *assign->targets[0];
            if (is_surely_scalar(target)) store(*assign->value, *target.value_type, target.name.last());
            if (is_table(target) && target.variable->kind != VariableKind::implicit && is_surely_scalar(*assign->value))
                add(assign->value->span,
                    fmt::format("assigns a single value to the table variable {}", target.name.last()), 1309,
                    "assign a query, or another table variable");
        }
        if (const auto* command = statement.as<Command>(); command != nullptr && command->noun == "TABLE") {
            for (const ColumnDefinition& column : command->columns) {
                if (column.is_key || column.is_unique)
                    refuse_lob(&column.type, column.name.text, column.name.span, "makes a key of");
            }
        }
    }

    /// A wrong number of columns is `column-count-mismatch`.
    void in_handover(const HandedTable& table) {
        const List<Field> given = table.rows->fields;
        if (given.size() != table.columns.size()) return;
        const auto is_lacking = [&](std::string_view name) { return table.rows->find(name) == nullptr; };
        const auto lacking = std::ranges::find_if(table.columns, is_lacking);
        if (lacking == table.columns.end()) return;
        const auto spare = std::ranges::find_if(
            given, [&](const Field& field) { return std::ranges::count(table.columns, field.name) == 0; });
        const bool can_point = spare != given.end() && !spare->name.empty();
        report_.add({
            .where = file_.at(table.span),
            .object = routine_.title,
            .message = fmt::format("in {}, {} has the column {}, but is given rows without it (error {})",
                                   routine_.title, table.receiver, *lacking, table.error),
            .help = can_point ? fmt::format("they have {}; use one name in both places", spare->name)
                              : fmt::format("give its value the alias {}", *lacking),
            .construct = std::string(*lacking),
            .related = {{table.declaration, "its columns are declared here"}},
        });
    }

    void in_write(const Write& write) {
        const Relation& table = *written_table(write).relation;
        if (table.fields.size() == 1 && table.has_gap) return;
        for (const WrittenValue& written : written_values(write, table.width().value_or(0))) {
            if (written.origin.kind != ColumnOrigin::Kind::item || !may_not_fit(*written.origin.value)) continue;
            const Field* field = written_field(write, written.column.name, written.column.position);
            if (field != nullptr && field->type != nullptr) store(*written.origin.value, *field->type, field->name);
        }
    }

    void refuse_lobs(const Select& select, std::string_view verb) {
        for (const Field& field : select.result->fields) {
            const bool is_column =
                field.under != nullptr || (field.value != nullptr && field.value->kind == ExprKind::column);
            if (is_column && is_lob(field.type))
                return refuse_lob(field.type, field.name, field.value != nullptr ? field.value->span : field.from->span,
                                  verb);
        }
    }

    void in_query(const Query& query) {
        for (const Expr* key : query.order_by) refuse_lob(*key, "sorts by");
        // UNION, INTERSECT and EXCEPT compare the rows of all sides up to their own.
        std::size_t compared = 0;
        for (std::size_t i = 1; i < query.terms.size(); ++i)
            compared = query.terms[i].op == SetOperator::union_all ? compared : i + 1;
        for (std::size_t i = 0; i < query.terms.size(); ++i) {
            const Select* select = query.terms[i].select;
            if (select == nullptr) continue;
            for (const Expr* key : select->group_by) refuse_lob(*key, "groups by");
            if (select->is_distinct || i + 1 == compared) refuse_lobs(*select, "removes duplicates by");
            for (const TableRef& table : select->from) {
                if (table.kind == TableRef::Kind::variable && table.value->name.parts.size() == 1 &&
                    is_surely_scalar(*table.value))
                    add(table.value->span,
                        fmt::format("selects from {}, which is a single value", table.value->name.last()), 1309,
                        "a variable cannot name a table; that takes dynamic SQL");
            }
        }
    }

    const Routine& routine_;
    const FileModel& file_;
    Report& report_;
};

void check(const Routine& routine, const FileModel& file, Report& report) {
    Judge(routine, file, report).check();
}

}  // namespace

extern const Rule rule{.level = Level::error, .check_routine = sql_only<check>};

}  // namespace loadlint::checks::type_mismatch
