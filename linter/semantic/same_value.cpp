#include "semantic/same_value.h"

namespace loadlint {
namespace {

/// Null if it is not known.
const TableRef* only_table_of(const ColumnUse& use) {
    return use.field != nullptr ? use.source.table : use.candidates.size() == 1 ? use.candidates[0].table : nullptr;
}

/// One name for the functions that have two.
std::string_view usual_name(std::string_view function) {
    constexpr std::pair<std::string_view, std::string_view> twins[] = {
        {"SUBSTR", "SUBSTRING"},     {"UCASE", "UPPER"},
        {"LCASE", "LOWER"},          {"CEILING", "CEIL"},
        {"TO_INT", "TO_INTEGER"},    {"TO_CHAR", "TO_NVARCHAR"},
        {"TO_NCHAR", "TO_NVARCHAR"}, {"TO_VARCHAR", "TO_NVARCHAR"},
        {"IFNULL", "COALESCE"}};
    const auto* twin = std::ranges::find(twins, function, &std::pair<std::string_view, std::string_view>::first);
    return twin == std::end(twins) ? function : twin->second;
}

}  // namespace

bool may_be_same_value(const Expr& a, const Expr& b) {
    if (a.column != nullptr && b.column != nullptr) {
        const TableRef* one = only_table_of(*a.column);
        const TableRef* other = only_table_of(*b.column);
        return a.name.last() == b.name.last() && (one == nullptr || other == nullptr || one == other);
    }
    if (a.variable != nullptr && b.variable != nullptr)
        return a.variable == b.variable && a.name.last() == b.name.last();
    if (a.kind != b.kind || a.op != b.op || a.is_negated != b.is_negated || a.text != b.text) return false;
    if (a.kind == ExprKind::call ? usual_name(a.name.last()) != usual_name(b.name.last())
                                 : a.name.last() != b.name.last())
        return false;
    if (a.type != nullptr && b.type != nullptr && a.type->family != b.type->family) return false;
    return std::ranges::equal(a.operands, b.operands,
                              [](const Expr* x, const Expr* y) { return may_be_same_value(*x, *y); });
}

}  // namespace loadlint
