#include "model/syntax/tree_builder.h"

#include <algorithm>

namespace loadlint {
namespace {

/// In a drawing's file, the operands of one expression can stand far apart and in any order.
Span span_around(List<const Expr*> operands) {
    Span span = operands.front()->span;
    for (const Expr* operand : operands)
        span = {std::min(span.begin, operand->span.begin), std::max(span.end, operand->span.end)};
    return span;
}

}  // namespace

Path TreeBuilder::path(std::string_view qualifier, const Identifier& name) const {
    if (qualifier.empty()) return {arena_.list({name})};
    return {arena_.list({Identifier{qualifier, {name.span.begin, name.span.begin}, true}, name})};
}

Expr* TreeBuilder::node(ExprKind kind, Span span, List<const Expr*> operands) const {
    return arena_.make(Expr{.kind = kind, .span = span, .operands = arena_.copy(operands)});
}

const Expr* TreeBuilder::column(std::string_view qualifier, const Identifier& name) const {
    return arena_.make(Expr{.kind = ExprKind::column, .span = name.span, .name = path(qualifier, name)});
}

const Expr* TreeBuilder::star(Span span, std::string_view qualifier) const {
    Expr* all = node(ExprKind::star, span);
    if (!qualifier.empty()) all->name = path({}, {qualifier, {span.begin, span.begin}, true});
    return all;
}

const Expr* TreeBuilder::literal(ExprKind kind, std::string_view text, Span span) const {
    return arena_.make(Expr{.kind = kind, .span = span, .text = arena_.keep(text)});
}

Expr* TreeBuilder::call(std::string_view function, Span span, List<const Expr*> arguments) const {
    Expr* made = node(ExprKind::call, span, arguments);
    made->name = path({}, {arena_.keep(function), {span.begin, span.begin}});
    return made;
}

const Expr* TreeBuilder::binary(Operator op, const Expr* left, const Expr* right) const {
    const Expr* const operands[] = {left, right};
    Expr* made = node(ExprKind::binary, span_around(operands), operands);
    made->op = op;
    return made;
}

const Expr* TreeBuilder::conjunction(List<const Expr*> conditions) const {
    if (conditions.size() < 2) return conditions.empty() ? nullptr : conditions[0];
    Expr* made = node(ExprKind::binary, span_around(conditions), conditions);
    made->op = Operator::logical_and;
    return made;
}

const Expr* TreeBuilder::cast(const Expr* value, const DataType& type) const {
    if (type.family == TypeFamily::unknown) return value;
    Expr* made = node(ExprKind::cast, value->span, {&value, 1});
    made->type = arena_.make(type);
    return made;
}

TableRef TreeBuilder::stored_table(const Path& name, const Identifier& alias) {
    return {.span = name.span(), .name = name, .alias = alias};
}

TableRef TreeBuilder::common_table(const CommonTable& table, const Path& name, const Identifier& alias) {
    return {.span = name.span(), .name = name, .alias = alias, .query = table.query};
}

TableRef TreeBuilder::subquery(const Query* query, const Identifier& alias) {
    return {.kind = TableRef::Kind::subquery, .span = query->span, .alias = alias, .query = query};
}

TableRef TreeBuilder::unknown_table(const Identifier& alias) const {
    return {.kind = TableRef::Kind::function,
            .span = alias.span,
            .alias = alias,
            .value = node(ExprKind::opaque, alias.span)};
}

Query* TreeBuilder::query(const Select& select) const {
    return arena_.make(Query{.span = select.span, .terms = arena_.list({QueryTerm{.select = arena_.make(select)}})});
}

Query* TreeBuilder::set_operation(SetOperator op, List<const Query*> sides, Span span) const {
    const std::span<QueryTerm> terms = arena_.array<QueryTerm>(sides.size());
    for (std::size_t i = 0; i < sides.size(); ++i)
        terms[i] = {.op = i == 0 ? SetOperator::none : op, .nested = sides[i]};
    return arena_.make(Query{.span = span, .terms = terms});
}

Body TreeBuilder::body(const Query* query) const {
    return arena_.list<const Statement*>({arena_.make(Statement{query->span, RunQuery{query}})});
}

}  // namespace loadlint
