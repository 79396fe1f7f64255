#include "readers/sqlscript/embedded_expression.h"

#include <algorithm>
#include <vector>

#include "model/syntax/tree_builder.h"
#include "readers/sqlscript/lower/lowering.h"
#include "readers/sqlscript/parse/piece_parser.h"
#include "readers/sqlscript/parse/scanner.h"

namespace loadlint::sqlscript {
namespace {

class ExpressionReader {
public:
    ExpressionReader(const EmbeddedText& code, FileModel& file)
        : lowering_(file, file.arena.keep(code.text), code.map),
          span_(code.map.to_host(Span::between(0, code.text.size()))) {
        lowering_.routine = &discarded_;
        Scanner scanner(lowering_.folded(), false);
        std::vector<Token> statement;
        do {
            scanner.scan_statement(statement);
            tokens_.insert(tokens_.end(), statement.begin(), statement.end());
        } while (statement.back().code != Tok::end_of_input);
    }

    /// Null if it is no expression.
    const Expr* parsed() {
        lowering_.require_shallow_brackets(tokens_);
        if (tokens_.size() == 2 || std::ranges::count(tokens_, Tok::semicolon, &Token::code) > 0) return nullptr;
        const List<Token> tokens = List<Token>(tokens_).first(tokens_.size() - 1);
        const ParsedPiece piece = parse_piece(tokens);
        if (piece.root == nullptr) return nullptr;
        const Syntax value = Syntax(piece.root, tokens.data()).child().child();
        std::vector<SyntaxFault>& faults = lowering_.file.syntax_faults;
        const std::size_t earlier_faults = faults.size();
        const Lowering::Nested in_query(lowering_, value, true);
        const Expr* expr = lowering_.expression(value);
        const bool is_sound = faults.size() == earlier_faults;
        faults.resize(earlier_faults);
        return is_sound ? expr : nullptr;
    }

    const Expr* quoted_names() {
        const TreeBuilder tree(lowering_.arena);
        std::vector<const Expr*> columns;
        for (std::size_t i = 1; i + 1 < tokens_.size(); ++i) {
            const Token& token = tokens_[i];
            if (!is_name(token.code) || !lowering_.written(token.span).ends_with('"')) continue;
            // A function, or the schema of one.
            if (tokens_[i + 1].code == Tok::open) continue;
            Expr* column = tree.node(ExprKind::column, lowering_.host(token.span));
            column->name = lowering_.path(token);
            columns.push_back(column);
        }
        return tree.node(ExprKind::opaque, span_, columns);
    }

private:
    /// Takes the notes on reserved words and dialects, which are for hand-written SQL.
    Routine discarded_;
    Lowering lowering_;
    Span span_;
    /// The text's own follow a RETURN that is not in it.
    std::vector<Token> tokens_{{{}, Tok::RETURN_}};
};

}  // namespace

const Expr* read_expression(const EmbeddedText& sql, FileModel& file) {
    ExpressionReader reader(sql, file);
    const Expr* parsed = reader.parsed();
    return parsed != nullptr ? parsed : reader.quoted_names();
}

const Expr* quoted_names(const EmbeddedText& formula, FileModel& file) {
    return ExpressionReader(formula, file).quoted_names();
}

}  // namespace loadlint::sqlscript
