#include "readers/sdi/node_queries.h"

#include <algorithm>

#include "model/functions/functions.h"
#include "model/syntax/walk.h"
#include "readers/sdi/expressions.h"

namespace loadlint::sdi {

const Expr* NodeQueries::column(std::string_view table, std::string_view name, Span span) {
    names_read_.insert(name);
    return tree_.column(table, {name, span, true});
}

const Expr* NodeQueries::authored(const Code& code) {
    for_each_in(code.value, [&](const Expr& expr) {
        if (expr.kind == ExprKind::column) names_read_.insert(expr.name.last());
    });
    return code.value;
}

void NodeQueries::forget_unread_columns() {
    for (Expr* listed : source_columns_) {
        if (!names_read_.contains(listed->name.last())) *listed = {.span = listed->span};
    }
}

TableRef NodeQueries::rows_arriving(const Port& input) {
    if (input.feeder == nullptr) return tree_.unknown_table(input.name);
    TableRef table = rows_.at(input.feeder);
    table.alias = input.name;
    if (table.value != nullptr) table.value = arena_.make(*table.value);
    return table;
}

const Query* NodeQueries::of_input(const Port& input, const std::vector<const Attribute*>& columns) {
    std::vector<SelectItem> items;
    items.reserve(columns.size());
    for (const Attribute* each : columns) {
        const Identifier& name = each->column.name;
        items.push_back({each->copied != nullptr ? column(input.name.text, each->copied->name(), name.span)
                                                 : tree_.node(ExprKind::opaque, name.span),
                         name});
    }
    if (items.empty()) items.push_back({tree_.star(input.name.span)});
    return tree_.query(
        {.span = input.node->span, .items = arena_.copy(items), .from = arena_.list({rows_arriving(input)})});
}

const Query* NodeQueries::of_input(const Port& input) {
    std::vector<const Attribute*> columns;
    columns.reserve(input.attributes.size());
    for (const Attribute& each : input.attributes) columns.push_back(&each);
    return of_input(input, columns);
}

TableRef NodeQueries::table_of(const Port& input) {
    const bool renames = std::ranges::any_of(input.attributes, [](const Attribute& each) {
        return each.copied != nullptr && each.copied->name() != each.name();
    });
    return renames ? TreeBuilder::subquery(of_input(input), input.name) : rows_arriving(input);
}

const Query* NodeQueries::of_source(const Port& output, TableRef table) {
    std::vector<SelectItem> items;
    items.reserve(output.attributes.size());
    for (const Attribute& each : output.attributes) {
        Expr* value = tree_.node(ExprKind::column, each.column.name.span);
        value->name = tree_.path(table.visible_name(), each.column.name);
        items.push_back({source_columns_.emplace_back(value), each.column.name});
    }
    if (items.empty()) items.push_back({tree_.star(output.name.span)});
    return tree_.query({.span = output.node->span, .items = arena_.copy(items), .from = arena_.list({table})});
}

const Expr* NodeQueries::copy_of(const Attribute& input, Span span) {
    return input.copied != nullptr ? column(input.port->name.text, input.name(), span)
                                   : tree_.node(ExprKind::opaque, span);
}

const Expr* NodeQueries::value_of(const Attribute& output) {
    const Span span = output.column.name.span;
    const Node& node = *output.port->node;
    if (output.code.value != nullptr) return authored(output.code);
    if (output.copied != nullptr) return copy_of(*output.copied, span);
    if (node.kind == NodeKind::lookup && output.fetched) return tree_.column(node.table_alias, output.fetched);
    std::vector<const Expr*> operands;
    operands.reserve(output.inputs.size());
    for (const Attribute* input : output.inputs) operands.push_back(copy_of(*input, span));
    return is_aggregate(output.aggregation) && operands.size() == 1 ? tree_.call(output.aggregation, span, operands)
                                                                    : tree_.node(ExprKind::opaque, span, operands);
}

void NodeQueries::add_lookup_table(const Node& node, std::vector<TableRef>& tables) {
    const Identifier alias{node.table_alias, node.name.span, true};
    TableRef table = node.object ? TreeBuilder::stored_table(node.object, alias) : tree_.unknown_table(alias);
    if (node.kind == NodeKind::table_comparison) {
        // Its filter names the table's columns without a qualifier, and the input has the same ones.
        const SelectItem nothing{tree_.node(ExprKind::opaque, node.name.span), node.name};
        table = TreeBuilder::subquery(tree_.query({.span = node.span,
                                                   .items = arena_.list({nothing}),
                                                   .from = arena_.list({table}),
                                                   .where = node.match.value}),
                                      alias);
    }
    const bool has_condition = node.kind == NodeKind::lookup && node.match.value != nullptr;
    table.on = has_condition ? authored(node.match) : tree_.node(ExprKind::opaque, node.name.span);
    table.join = JoinKind::left;
    tables.push_back(table);
}

std::vector<TableRef> NodeQueries::joined_tables(const Node& node) {
    std::vector<TableRef> tables;
    absl::flat_hash_set<const Port*> joined;
    const auto add = [&](const Port& input, JoinKind kind) {
        if (joined.insert(&input).second) tables.emplace_back(table_of(input)).join = kind;
    };
    for (const Join& join : node.joins) {
        const bool has_right = joined.contains(join.right);
        const JoinKind mirrored = join.kind == JoinKind::left    ? JoinKind::right
                                  : join.kind == JoinKind::right ? JoinKind::left
                                                                 : join.kind;
        if (join.left != nullptr) add(*join.left, has_right ? mirrored : JoinKind::cross);
        add(*join.right, join.kind);
        const Expr* condition = authored(join.condition);
        if (condition == nullptr) continue;
        const Expr*& on = tables.back().on;
        std::vector<const Expr*> conditions;
        for_each_conjunct(on, [&](const Expr& earlier) { conditions.push_back(&earlier); });
        conditions.push_back(condition);
        on = tree_.conjunction(conditions);
    }
    for (const Port& input : node.inputs) add(input, JoinKind::cross);
    if (!tables.empty()) tables[0].join = JoinKind::none;
    return tables;
}

std::vector<TableRef> NodeQueries::tables_of(const Node& node) {
    std::vector<TableRef> tables = joined_tables(node);
    if (tables.empty()) tables.push_back(tree_.unknown_table(node.name));
    if (node.kind == NodeKind::lookup || node.kind == NodeKind::table_comparison) add_lookup_table(node, tables);
    return tables;
}

const Query* NodeQueries::of_union(const Port& output) {
    const Node& node = *output.node;
    std::vector<const Query*> sides;
    sides.reserve(node.inputs.size());
    for (const Port& input : node.inputs) {
        std::vector<SelectItem> items;
        for (const Attribute& each : output.attributes) {
            const Span span = each.column.name.span;
            const auto from = std::ranges::find(each.inputs, &input, &Attribute::port);
            items.push_back({from != each.inputs.end() ? copy_of(**from, span) : tree_.node(ExprKind::opaque, span),
                             each.column.name});
        }
        sides.push_back(
            tree_.query({.span = node.span, .items = arena_.copy(items), .from = arena_.list({table_of(input)})}));
    }
    return tree_.set_operation(node.is_distinct ? SetOperator::union_distinct : SetOperator::union_all, sides,
                               node.span);
}

const Query* NodeQueries::filtered(const Query* rows, const Port& output) {
    return tree_.query({.span = output.node->span,
                        .items = arena_.list({SelectItem{tree_.star(output.name.span)}}),
                        .from = arena_.list({TreeBuilder::subquery(rows, output.name)}),
                        .where = authored(output.node->filter)});
}

const Query* NodeQueries::of_output(const Port& output) {
    const Node& node = *output.node;
    if (node.kind == NodeKind::source)
        return of_source(output, node.object ? TreeBuilder::stored_table(node.object) : tree_.unknown_table(node.name));
    if (node.kind == NodeKind::union_of_inputs && !node.inputs.empty() && !output.attributes.empty())
        return of_union(output);

    std::vector<SelectItem> items;
    std::vector<const Expr*> groups;
    items.reserve(output.attributes.size());
    for (const Attribute& each : output.attributes) {
        items.push_back({value_of(each), each.column.name});
        if (each.aggregation == "GROUP-BY") groups.push_back(value_of(each));
    }
    if (items.empty()) items.push_back({tree_.star(output.name.span)});
    Select select{.span = node.span,
                  .is_distinct = node.is_distinct,
                  .items = arena_.copy(items),
                  .from = arena_.copy(tables_of(node)),
                  .group_by = arena_.copy(groups)};
    if (filters_output(node)) return filtered(tree_.query(select), output);
    const bool has_aggregate = any_in(node.filter.value, folds_rows);
    (has_aggregate ? select.having : select.where) =
        authored(node.kind == NodeKind::case_split ? output.condition : node.filter);
    return tree_.query(select);
}

}  // namespace loadlint::sdi
