#include <fmt/format.h>

#include <algorithm>

#include "model/table.h"
#include "readers/sqlscript/lower/lowering.h"
#include "source/text.h"

namespace loadlint::sqlscript {

void Lowering::add_table(const Path& name, Syntax node, List<ColumnDefinition> columns, bool is_complete) {
    const TableKind kind = node.kind() == Kind::create_view   ? TableKind::view
                           : node.kind() == Kind::create_type ? TableKind::type
                                                              : TableKind::table;
    Table table{object_name(name), file.at(name.span()), kind, {}, is_complete};
    table.columns.reserve(columns.size());
    for (const ColumnDefinition& column : columns) {
        table.columns.push_back({std::string(column.name.text), column.name.span, column.type, column.is_key,
                                 column.is_not_null, column.has_default});
    }
    file.facts.add(table);
}

void Lowering::note_altered(const Path& table) {
    // A migration table starts with its latest definition; the statements after it only lead up to that.
    if (lower(file.path).ends_with(".hdbmigrationtable")) return;
    file.facts.add(AlteredTable{object_name(table), file.at(table.span())});
}

List<const Expr*> Lowering::computed_defaults(Syntax table, List<ColumnDefinition> defined) {
    std::vector<const Expr*> found;
    auto column = defined.begin();
    for (const Syntax child : table) {
        if (child.kind() != Kind::column) continue;
        const std::string_view name = (column++)->name.text;
        const Syntax clause = child.child(Kind::default_);
        const Expr* value = clause ? expression(clause.child()) : nullptr;
        if (value == nullptr || value->kind != ExprKind::call) continue;
        Expr* named = make(ExprKind::named_argument, clause);
        named->text = name;
        named->operands = arena.list({value});
        found.push_back(named);
    }
    return arena.copy(found);
}

Command Lowering::definition(Syntax node) {
    const bool is_change = node.kind() == Kind::alter_table;
    const std::string_view noun = node.kind() == Kind::create_view   ? "VIEW"
                                  : node.kind() == Kind::create_type ? "TYPE"
                                                                     : "TABLE";
    const Token& name = node.child().token();
    Command result{is_change ? "ALTER" : "CREATE", noun, path(name, is_change ? "" : "a table")};
    if (routine->kind == RoutineKind::script) object = result.object.last();
    const List<ColumnDefinition> defined = columns(node);

    const Syntax source = node.child(Kind::query) ? node.child(Kind::query) : node.child(Kind::subquery);
    result.values = source ? arena.list({expression(source)}) : variables_in(node);
    if (!source) note_constraint_names(node.tokens());
    for (const Syntax column : node) {
        if (source || is_change || column.kind() != Kind::column || column.tokens().size() > 1) continue;
        fault(column.span(), fmt::format("expected a type after `{}`", written(column.span())));
    }
    if (result.values.empty()) result.values = computed_defaults(node, defined);
    if (const Token* temp = node.find(Tok::TEMP_); temp != nullptr && temp < &name)
        note(DialectForm::temp_table, temp->span);
    if (const Token* history = node.find(Tok::HISTORY_); history != nullptr && history < &name)
        note(DialectForm::history_table, history->span);
    if (node.kind() == Kind::create_type && node.token().code == Tok::CREATE_)
        note(DialectForm::create_type, node.token().span.to(node.child().token_before().span));

    if (is_change) {
        const Token& action = node.child().token_after();
        if (action.code == Tok::MODIFY_ && !is_one_of(word((&action)[1]), {"PARTITION", "RANGE"}))
            note(DialectForm::modify_column, action.span);
        note_altered(result.object);
    } else if (!result.object.last().starts_with('#')) {
        const bool is_flexible =
            std::ranges::any_of(node.tokens(), [&](const Token& token) { return word(token) == "FLEXIBILITY"; });
        add_table(result.object, node, defined, !defined.empty() && !source && !is_flexible);
    }
    return result;
}

void Lowering::define_view(Syntax node, Routine& view) {
    const Path name = path(node.child().token(), "a view");
    view.name = object_name(name);
    view.title = view.name.name;
    view.name_span = name.span();
    view.span = span(node);
    view.parameters = parameters(node.child(Kind::view_parameters));

    std::vector<ColumnDefinition> named;
    for (const Identifier& column : identifiers(node.child(Kind::view_columns), "a column")) named.push_back({column});
    view.result_columns = arena.copy(named);
    const Syntax definition = node.child(Kind::query);
    const Query* lowered = query(definition);
    view.body = arena.list<const Statement*>({make_statement(definition.span(), RunQuery{lowered})});

    // What follows the query can add associations and expression macros, which read like columns.
    bool is_complete = &definition.last_token() == &node.last_token() || word(node.last_token()) == "ONLY";
    is_complete = is_complete && std::ranges::none_of(List<Token>(&definition.token_after(), &node.token_after()),
                                                      [](const Token& token) { return token.code == Tok::open; });
    if (named.empty()) {
        for (const SelectItem& item : lowered->first_select().items) {
            is_complete = is_complete && !item.output_name().empty();
            if (!item.output_name().empty()) named.push_back({item.alias ? item.alias : item.value->name.parts.back()});
        }
    }
    add_table(name, node, named, is_complete);
}

}  // namespace loadlint::sqlscript
