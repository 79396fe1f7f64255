#include <algorithm>
#include <optional>
#include <vector>

#include "model/functions/functions.h"
#include "source/documents/number_text.h"
#include "source/text.h"

namespace loadlint {
namespace {

/// The type without a length or precision.
const DataType* plain_type(SqlType name) {
    static const std::vector<DataType> types = [] {
        std::vector<DataType> by_name;
        for (const std::string_view spelling : sql_type_names()) {
            const DataType type = sql_type(spelling).value_or(DataType{});
            const auto place = static_cast<std::size_t>(type.name);
            by_name.resize(std::max(by_name.size(), place + 1));
            by_name[place] = type;
        }
        return by_name;
    }();
    return &types[static_cast<std::size_t>(name)];
}

bool is_of(const DataType* type, std::initializer_list<TypeFamily> families) {
    return type != nullptr && std::ranges::find(families, type->family) != families.end();
}

const DataType* type_of_all(List<const Expr*> operands, Arena& arena) {
    std::optional<const DataType*> type;
    for (const Expr* operand : operands) {
        if (operand->kind != ExprKind::null)
            type = type ? common_type(*type, operand->value_type, arena) : operand->value_type;
    }
    return type.value_or(nullptr);
}

std::optional<std::uint32_t> whole_number(const Expr& expr) {
    return expr.kind == ExprKind::number ? as_size(parse_integer(expr.text)) : std::nullopt;
}

const DataType* decimal_type(List<const Expr*> operands, Arena& arena) {
    const std::optional<std::uint32_t> precision = operands.size() > 1 ? whole_number(*operands[1]) : std::nullopt;
    const std::optional<std::uint32_t> scale = operands.size() > 2 ? whole_number(*operands[2]) : 0;
    if (!precision || !scale) return plain_type(SqlType::decimal);
    return arena.make(DataType{TypeFamily::decimal, precision, scale, SqlType::decimal});
}

}  // namespace

const DataType* numeric_type(TypeFamily family) {
    static constexpr DataType integer{TypeFamily::integer};
    static constexpr DataType decimal{TypeFamily::decimal};
    static constexpr DataType floating{TypeFamily::floating};
    return family == TypeFamily::integer ? &integer : family == TypeFamily::decimal ? &decimal : &floating;
}

const DataType* common_type(const DataType* a, const DataType* b, Arena& arena) {
    if (a == nullptr || b == nullptr) return nullptr;
    if (*a == *b) return a;
    if (a->is_numeric() && b->is_numeric()) return numeric_type(std::max(a->family, b->family));
    if (a->family != b->family) return nullptr;
    return arena.make(DataType{.family = a->family,
                               .size = a->size && b->size ? std::max(a->size, b->size) : std::nullopt,
                               .name = a->name == b->name ? a->name : SqlType::unstated});
}

const DataType* result_type(const BuiltInFunction& function, const Expr& call, Arena& arena) {
    using enum TypeFamily;
    const DataType* first = call.operands.empty() ? nullptr : call.operands[0]->value_type;
    switch (function.result) {
        case ResultRule::unknown: return nullptr;
        case ResultRule::fixed: return plain_type(function.fixed_type);
        case ResultRule::as_first: return first;
        case ResultRule::string_as_first:
            if (first == nullptr || first->family == unknown) return nullptr;
            return plain_type(first->family == binary ? SqlType::varbinary : SqlType::nvarchar);
        case ResultRule::number_as_first:
            return is_of(first, {integer, decimal, floating}) ? arena.make(DataType{.family = first->family}) : nullptr;
        case ResultRule::day_as_first: return is_of(first, {date, timestamp}) ? first : nullptr;
        case ResultRule::timestamp_as_first: return is_of(first, {timestamp}) ? first : nullptr;
        case ResultRule::as_all: return type_of_all(call.operands, arena);
        case ResultRule::sized_decimal: return decimal_type(call.operands, arena);
    }
    return nullptr;
}

}  // namespace loadlint
