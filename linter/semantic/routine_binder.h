#pragma once

#include <array>

#include "semantic/column_lookup.h"
#include "semantic/file_symbols.h"
#include "semantic/variable_relations.h"

namespace loadlint {

/// Binds one routine, in source order. Statements are in bind_statements.cpp, queries and expressions in
/// bind_queries.cpp.
class RoutineBinder {
public:
    RoutineBinder(const Routine& routine, FileId file, FileSymbols& symbols, Relations& relations, Arena& arena,
                  Bindings& bindings)
        : routine_(routine),
          file_(file),
          symbols_(symbols),
          relations_(relations),
          arena_(arena),
          bindings_(bindings),
          columns_(routine, arena),
          variables_(routine, relations) {}

    void bind();

private:
    // bind_statements.cpp
    void declare(const Variable& variable);
    const Relation* declared_relation(const Variable& variable);
    void require(const Requirement& requirement);
    void body(Body statements);
    void optional_body(Body statements);
    void store(List<const Expr*> targets, const Relation* rows = nullptr);
    void written_columns(const TableRef& table, List<Identifier> listed, List<ColumnValue> values);
    void pass_tables(const Expr& call);

    void visit(const Unknown& node);
    void visit(const Declare& node);
    void visit(const Assign& node);
    void visit(const RunQuery& node);
    void visit(const Write& node);
    void visit(const Call& node);
    void visit(const EditTable& node);
    void visit(const If& node);
    void visit(const Loop& node);
    void visit(const Handler& node);
    void visit(const DynamicSql& node);
    void visit(const UseCursor& node);
    void visit(const Command& node);
    void visit(const Raise& node) { values(std::array{node.condition, node.message}); }
    void visit(const Return& node) { value(node.value); }
    void visit(const Block& node) { body(node.body); }
    void visit(const Break& /*node*/) {}
    void visit(const Continue& /*node*/) {}
    void visit(const EndTransaction& /*node*/) {}

    // bind_queries.cpp
    const ObjectUse* object(const Path& name, SymbolKinds kinds);
    const ColumnUse* add(const ColumnUse& use, const Expr* expr);
    /// `expr` may be null.
    void value(const Expr* expr, Clause clause = {});
    void values(List<const Expr*> list, Clause clause = {});
    void column(const Expr& expr, Clause clause);
    void variable(const Expr& expr);
    void call(const Expr& expr, SymbolKinds kinds);
    /// The rows of a bound expression that gives a table, or null.
    const Relation* rows_of(const Expr& expr);
    void query(const Query& query);
    void select(const Select& select);
    void table(const TableRef& table);
    const Relation* stored(const TableRef& table);
    void join_conditions(List<TableRef> tables);

    const Routine& routine_;
    FileId file_;
    FileSymbols& symbols_;
    Relations& relations_;
    Arena& arena_;
    Bindings& bindings_;
    ColumnLookup columns_;
    VariableRelations variables_;
    const Statement* statement_ = nullptr;
    const Requirement* requirement_ = nullptr;
    const Expr* last_initial_ = nullptr;
    /// The result of each common table expression, renamed by its column list.
    absl::flat_hash_map<const Query*, const Relation*> common_tables_;
    /// Local temporary tables, `#name`. Null where the columns are not known.
    absl::flat_hash_map<std::string_view, const Relation*> local_tables_;
    /// Table variables, rows and cursors that are declared, for LIKE.
    absl::flat_hash_map<std::string_view, const Variable*> declared_;
};

}  // namespace loadlint
