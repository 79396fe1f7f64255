#include <algorithm>
#include <vector>

#include "model/syntax/object_names.h"
#include "readers/sqlscript/lower/lowering.h"
#include "readers/sqlscript/lower/token_lists.h"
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

    const List<Token> clauses(&definition.token_after(), &node.token_after());
    view.associations = associations_in(clauses);
    // Expression macros read like columns too.
    const bool has_only_associations =
        !view.associations.empty() &&
        std::ranges::none_of(clauses, [&](const Token& token) { return word(token) == "MACROS"; });
    const bool has_plain_clauses = clauses.empty() || (word(node.last_token()) == "ONLY" &&
                                                       std::ranges::count(clauses, Tok::open, &Token::code) == 0);
    view.has_further_columns = !has_only_associations && !has_plain_clauses;
}

/// `orders AS to_order ON to_order.id = order_id`.
void Lowering::require_association_target(List<Token> tokens) {
    if (tokens.empty() || !is_name(tokens[0].code)) return;
    const Path target{parts_of(tokens[0])};
    const List<Token> rest = tokens.subspan(tokens.size() > 1 && tokens[1].code == Tok::AS_ ? 2 : 1);
    const std::string_view alias =
        !rest.empty() && is_name(rest[0].code) ? parts_of(rest[0]).back().text : target.last();
    std::vector<Identifier> columns;
    for (const Token& token : rest) {
        const Path path{token.code == Tok::path ? parts_of(token) : List<Identifier>{}};
        if (path.parts.size() == 2 && path.qualifier() == alias) columns.push_back(path.parts[1]);
    }
    require(target, kinds::relation, arena.copy(columns));
}

List<Identifier> Lowering::associations_in(List<Token> tokens) {
    const auto at = std::ranges::adjacent_find(tokens, [&](const Token& first, const Token& second) {
        return is_among<Tok::WITH_, Tok::ADD_>(first.code) && is_one_of(word(second), {"ASSOCIATIONS", "ASSOCIATION"});
    });
    if (at == tokens.end()) return {};
    std::vector<Identifier> names;
    for (const List<Token> item : bracketed_items({at + 2, tokens.end()})) {
        // `JOIN orders AS to_order ON ...`, or one that is passed on: `orders.to_item AS to_item`. The name stands last
        // before the condition.
        const auto condition = std::ranges::find(item, Tok::ON_, &Token::code);
        if (condition != item.begin() && is_word(condition[-1].code)) names.push_back(parts_of(condition[-1]).back());
        require_association_target(after_first(item, Tok::JOIN_));
    }
    return arena.copy(names);
}

}  // namespace loadlint::sqlscript
