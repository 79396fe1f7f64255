#include "semantic/expression_types.h"

#include "semantic/bindings.h"
#include "source/text.h"

namespace loadlint {
namespace {

constexpr DataType any_text{TypeFamily::text};
constexpr DataType any_integer{TypeFamily::integer};
constexpr DataType any_decimal{TypeFamily::decimal};
constexpr DataType any_floating{TypeFamily::floating};
constexpr DataType truth_value{.family = TypeFamily::boolean, .name = SqlType::boolean};

bool is_numeric(const DataType* type) {
    return type != nullptr && type->family >= TypeFamily::integer && type->family <= TypeFamily::floating;
}

const DataType* numeric_type(TypeFamily family) {
    return family == TypeFamily::integer ? &any_integer : family == TypeFamily::decimal ? &any_decimal : &any_floating;
}

const DataType* type_of_number(std::string_view text) {
    if (std::ranges::all_of(text, is_digit)) return &any_integer;
    if (text.find('X') != std::string_view::npos) return nullptr;
    return text.find('E') != std::string_view::npos ? &any_floating : &any_decimal;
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
        if (!is_numeric(operand->value_type)) return nullptr;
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

const DataType* common_type(const DataType* a, const DataType* b, Arena& arena) {
    if (a == nullptr || b == nullptr) return nullptr;
    if (*a == *b) return a;
    if (is_numeric(a) && is_numeric(b)) return numeric_type(std::max(a->family, b->family));
    if (a->family != b->family) return nullptr;
    return arena.make(DataType{.family = a->family,
                               .size = a->size && b->size ? std::max(a->size, b->size) : std::nullopt,
                               .name = a->name == b->name ? a->name : SqlType::unstated});
}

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
            return expr.text == "ROWCOUNT" || expr.text == "SQL_ERROR_CODE" ? &any_integer : nullptr;
        default: return nullptr;
    }
}

}  // namespace loadlint
