#include <algorithm>

#include "model/syntax/object_names.h"
#include "readers/sqlscript/lower/lowering.h"
#include "source/text.h"

namespace loadlint::sqlscript {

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
    view.has_further_columns = !is_complete;
}

}  // namespace loadlint::sqlscript
