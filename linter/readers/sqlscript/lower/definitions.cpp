#include <fmt/format.h>

#include <algorithm>

#include "model/symbol.h"
#include "readers/read_file.h"
#include "readers/sqlscript/lower/lowering.h"
#include "source/text.h"

namespace loadlint::sqlscript {

void Lowering::add_table(const Path& name, Syntax node, List<ColumnDefinition> columns, bool is_complete) {
    const SymbolKind kind = node.kind() == Kind::create_view   ? SymbolKind::view
                            : node.kind() == Kind::create_type ? SymbolKind::type
                                                               : SymbolKind::table;
    Symbol table{object_name(name), file.at(name.span()), kind, {}, is_complete};
    table.columns.reserve(columns.size());
    for (const ColumnDefinition& column : columns) {
        table.columns.push_back({std::string(column.name.text), column.name.span, column.type, column.is_key,
                                 column.is_not_null, column.has_default});
    }
    file.definitions.add(table);
}

void Lowering::note_altered(const Path& table) {
    // A migration table starts with its latest definition; the statements after it only lead up to that.
    if (suffix_of(file.path) == "hdbmigrationtable") return;
    file.definitions.add(AlteredTable{object_name(table), file.at(table.span())});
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

void Lowering::note_definition_forms(Syntax node) {
    const Syntax name = node.child();
    const auto note_before_name = [&](Tok code, DialectForm form) {
        if (const Token* token = node.find(code); token != nullptr && token < &name.token()) note(form, token->span);
    };
    note_before_name(Tok::TEMP_, DialectForm::temp_table);
    note_before_name(Tok::HISTORY_, DialectForm::history_table);
    if (node.kind() == Kind::create_type && node.token().code == Tok::CREATE_)
        note(DialectForm::create_type, node.token().span.to(name.token_before().span));
    const Token* action = &name.token_after();
    if (node.kind() == Kind::alter_table && action->code == Tok::MODIFY_ &&
        !is_one_of(word(action[1]), {"PARTITION", "RANGE"}))
        note(DialectForm::modify_column, action->span);
}

Command Lowering::definition(Syntax node) {
    const bool is_change = node.kind() == Kind::alter_table;
    const std::string_view noun = node.kind() == Kind::create_view   ? "VIEW"
                                  : node.kind() == Kind::create_type ? "TYPE"
                                                                     : "TABLE";
    Command result{is_change ? "ALTER" : "CREATE", noun, path(node.child().token(), is_change ? "" : "a table")};
    if (routine->kind == RoutineKind::script) object = result.object.last();
    const List<ColumnDefinition> defined = result.columns = columns(node);

    const Syntax source = node.child(Kind::query) ? node.child(Kind::query) : node.child(Kind::subquery);
    result.values = source ? arena.list({expression(source)}) : variables_in(node);
    if (!source) note_constraint_names(node.tokens());
    for (const Syntax column : node) {
        if (source || is_change || column.kind() != Kind::column || column.tokens().size() > 1) continue;
        fault(column.span(), fmt::format("expected a type after `{}`", written(column.span())));
    }
    if (result.values.empty()) result.values = computed_defaults(node, defined);
    note_definition_forms(node);

    if (is_change) {
        note_altered(result.object);
    } else if (!result.object.last().starts_with('#')) {
        const bool is_flexible =
            std::ranges::any_of(node.tokens(), [&](const Token& token) { return word(token) == "FLEXIBILITY"; });
        add_table(result.object, node, defined, !defined.empty() && !source && !is_flexible);
    }
    return result;
}

}  // namespace loadlint::sqlscript
