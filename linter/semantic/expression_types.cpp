#include "semantic/expression_types.h"

#include "model/functions/functions.h"
#include "semantic/bindings.h"
#include "source/text.h"

namespace loadlint {
namespace {

constexpr DataType any_text{TypeFamily::text};
constexpr DataType truth_value{.family = TypeFamily::boolean, .name = SqlType::boolean};

const DataType* type_of_number(std::string_view text) {
    if (std::ranges::all_of(text, is_digit)) return numeric_type(TypeFamily::integer);
    if (text.find('X') != std::string_view::npos) return nullptr;
    return numeric_type(contains(text, "E") ? TypeFamily::floating : TypeFamily::decimal);
}

const DataType* type_of_operation(const Expr& expr) {
    if (expr.op == Operator::none) return nullptr;
    if (expr.op < Operator::concatenate) return &truth_value;
    if (expr.op == Operator::concatenate) {
        const auto is_binary = [](const Expr* part) {
            return part->value_type != nullptr && part->value_type->family == TypeFamily::binary;
        };
        return std::ranges::any_of(expr.operands, is_binary) ? nullptr : &any_text;
    }
    TypeFamily widest = expr.op == Operator::divide ? TypeFamily::decimal : TypeFamily::integer;
    for (const Expr* operand : expr.operands) {
        if (operand->value_type == nullptr || !operand->value_type->is_numeric()) return nullptr;
        widest = std::max(widest, operand->value_type->family);
    }
    return numeric_type(widest);
}

const DataType* type_of_case(const Expr& expr, Arena& arena) {
    const List<const Expr*> parts = expr.operands.subspan(expr.kind == ExprKind::simple_case ? 1 : 0);
    std::optional<const DataType*> type;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const bool is_result = i % 2 == 1 || i + 1 == parts.size();
        if (is_result && parts[i]->kind != ExprKind::null)
            type = type ? common_type(*type, parts[i]->value_type, arena) : parts[i]->value_type;
    }
    return type.value_or(nullptr);
}

}  // namespace

const DataType* computed_type(const Expr& expr, Arena& arena) {
    switch (expr.kind) {
        case ExprKind::number: return type_of_number(expr.text);
        case ExprKind::string: return &any_text;
        case ExprKind::cast:
            return expr.type != nullptr && expr.type->family != TypeFamily::table ? expr.type : nullptr;
        case ExprKind::unary:
        case ExprKind::binary: return type_of_operation(expr);
        case ExprKind::boolean:
        case ExprKind::between:
        case ExprKind::in:
        case ExprKind::like:
        case ExprKind::is_null:
        case ExprKind::exists: return &truth_value;
        case ExprKind::searched_case:
        case ExprKind::simple_case: return type_of_case(expr, arena);
        case ExprKind::subquery: return expr.query->result->width() == 1 ? expr.query->result->fields[0].type : nullptr;
        case ExprKind::named_argument: return expr.operands.empty() ? nullptr : expr.operands[0]->value_type;
        case ExprKind::element: return field_of(*expr.operands[0]) != nullptr ? expr.operands[0]->value_type : nullptr;
        case ExprKind::system_value:
            if (expr.text == "SQL_ERROR_MESSAGE") return &any_text;
            return expr.text == "ROWCOUNT" || expr.text == "SQL_ERROR_CODE" ? numeric_type(TypeFamily::integer)
                                                                            : nullptr;
        default: return nullptr;
    }
}

}  // namespace loadlint
